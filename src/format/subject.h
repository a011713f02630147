// Which position a record with moves stands for.
#pragma once

#include "format/format.h"
#include "rules/record.h"

// A game from its opening, or a USI line, stands for its last position; a problem with its answer,
// for its first. `format` is what the record was read from.
NodeId record_subject(const Record *record, Format format);

// Does the record start as a game does, at a handicap or not?
bool record_is_game(const Record *record);
