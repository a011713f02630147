// The lines of a descriptor or of a text in memory, as bytes. It reads only when it has no whole
// line left, so that a pipe is never waited on too soon.
#pragma once

#include "base/error.h"
#include "format/text/encoding.h"

// Starts as {.descriptor} or {.descriptor = -1, .text, .text_length}, with a decoder if wanted.
typedef struct {
    int descriptor;
    bool (*await_input)(int descriptor, void *argument); // as in ReadOptions
    void *await_argument;
    const char *text;
    size_t text_length;
    Decoder *decoder; // from the encoding that the user named; the source's to close
    Buffer undecoded;
    Buffer bytes;
    size_t used;     // of `bytes`
    uint64_t offset; // of the input, read so far
    long line;       // the number of the last line given
    bool after_cr, at_end;
    bool failed; // nothing more can be read, for the reason in `error`
    Error error;
} Source;

// The next line without its LF, CRLF or CR, terminated and valid until the next call. It may hold
// NUL bytes. NULL at the end of the input and on failure.
const char *source_line(Source *source, size_t *length);

// How much of the input the lines given so far took up.
uint64_t source_offset(const Source *source);

void source_free(Source *source);
