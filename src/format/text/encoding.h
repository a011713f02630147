// Converting text between encodings. Only encoding.c sees iconv.
#pragma once

#include "base/buffer.h"

typedef struct Decoder Decoder;

// Where a user finds the encodings' names.
extern const char ENCODING_LIST[];

// From that encoding to UTF-8. NULL if it is unknown or memory is short.
Decoder *decoder_open(const char *encoding);
void decoder_close(Decoder *decoder);

// Adds the text to `out` and returns how many bytes it used: all of them, unless they end within a
// character. A byte with no meaning is passed on as 0xFF, which UTF-8 never has.
size_t decoder_run(Decoder *decoder, const char *bytes, size_t count, Buffer *out);

// Adds UTF-8 text to `out` as CP932, with 〓 for each character that it lacks, and sets `*lossy` if
// there was one. False if the system cannot convert to CP932.
bool cp932_encode(const char *text, size_t length, Buffer *out, bool *lossy);
