// A line as the words of a command.
#pragma once

#include "base/buffer.h"

// Starts as {0}.
typedef struct {
    char **words; // ends with NULL
    Buffer storage;
} Words;

// Words are parted by blanks of either width. As in a shell, quotes round a word or a backslash
// keep a space in it, and ~/ is the home directory. False if out of memory.
bool words_split(Words *words, const char *text);
void words_free(Words *words);

// The length of the text up to its first blank.
size_t word_length(const char *text);
