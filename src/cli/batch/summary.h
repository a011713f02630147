// The counts behind a batch's progress bar and closing line.
#pragma once

#include "cli/batch/task.h"

enum { MAX_OUTCOMES = 12 };

// Starts as {0}.
typedef struct {
    long done, resumed;
    Status status;
    Dropped dropped;
    uint64_t offset, resumed_offset; // in the input
    int outcome_count;
    struct {
        const char *name;
        long count;
    } outcomes[MAX_OUTCOMES];
} Summary;

void summary_count(Summary *summary, const BatchTask *task);

// `input_size` is 0 if it is not known.
void summary_show_progress(const Summary *summary, uint64_t input_size, double seconds);

// "100 problems in 2.1 s: 98 mate, 2 unknown", and a line end.
void summary_describe(const Summary *summary, double seconds, Buffer *out);
