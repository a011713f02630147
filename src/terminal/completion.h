// The candidates for Tab completion. Words are separated by spaces.
#pragma once

#include "base/buffer.h"

#include <stdio.h>

typedef struct {
    const char *line; // what stands before the cursor
    const char *word; // the end of `line` that is being completed; may be empty
    Buffer matches;   // each followed by a NUL
    int count;
} Completions;

// Offers every word that could stand at `completions->word`.
typedef void Completer(void *context, Completions *completions);

// Keeps a copy of the candidate if it is new and begins with the word.
void completions_offer(Completions *completions, const char *candidate);
void completions_offer_files(Completions *completions);

// The rest is for the editor.
Completions completions_for(const char *line);
void completions_free(Completions *completions);

// What the word can be extended by: as much as all matches share, and a space after the only one.
void completions_extension(const Completions *completions, Buffer *extension);
void completions_list(const Completions *completions, FILE *stream, int columns);
