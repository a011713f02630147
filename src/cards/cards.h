// What the parts of tsume-cards share.
#pragma once

#include "terminal/editor.h"

enum { STATUS_OK, STATUS_LOST, STATUS_ERROR };

typedef struct {
    uint64_t seed;
    bool no_wrap, solve;
    bool cautious, table;
    bool shapes_rounds;   // some option is about how rounds are dealt or played
    uint64_t whim, train; // `train` is 0 unless asked for
    const char *merge;
} CardOptions;

// Both return the exit status.
int golf_main(const CardOptions *options);
int oichokabu_main(const CardOptions *options);

// Prints the error and returns STATUS_ERROR.
int report(const Error *error);

// The player's next line, trimmed and in lower case; NULL if they quit.
const char *ask(const char *prompt);
