// File names for problems, no two alike.
#pragma once

#include "base/buffer.h"
#include "base/key_index.h"

// Adds a name to `out`: the id, or else the file's own name and, unless it is 0, the line. One that
// is `taken`, in any case of letters, gets a number. Sets `out->failed` if memory is short.
void names_add_new(KeyIndex *taken, const char *path, const char *id, long line, Buffer *out);
