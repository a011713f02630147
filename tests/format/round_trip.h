// Writing a record and reading it back, for the tests and the fuzzer.
#pragma once

#include "format/reader.h"
#include "format/writer.h"

// The formats that can be read, which come first.
enum { READABLE_FORMATS = FORMAT_JKF + 1 };

// What `copy` has lost of `record` besides what is in `dropped`, or NULL. Unless `exact`, texts are
// not compared, as writers tidy their blanks and control characters.
const char *record_difference(const Record *record, const Record *copy, Dropped dropped,
                              bool exact);

// Writes the record twice, as a collection, and reads both back. False, with what went wrong,
// unless both are the same as it or the format refuses the game.
bool survives_round_trip(const Record *record, Format format, bool exact, Error *error);
