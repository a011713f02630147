// File names for problems, no two alike.
#pragma once

#include "base/buffer.h"

// Starts as {0}.
typedef struct {
    uint64_t *hashes; // of the names given so far; an open-addressed set
    size_t count, capacity;
} Names;

// Adds a name to `out`: the id, or else the file's own name and, unless it is 0, the line. One that
// is taken, in any case of letters, gets a number. Sets `out->failed` if memory is short.
void names_add_new(Names *names, const char *path, const char *id, long line, Buffer *out);

void names_free(Names *names);
