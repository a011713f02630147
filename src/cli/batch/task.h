// One problem on its way through a batch: read, run, then written.
#pragma once

#include "cli/batch/input.h"

// Starts as {0}, and is reused.
typedef struct {
    Item item;
    Buffer out, notes;
    Status status;
    const char *outcome;
    Dropped dropped;
    bool is_cut_short; // by an interruption, so that --resume must do it again
} BatchTask;

// Prepares a task whose item has just been read; `failure` is NULL if that went well.
// `has_named_rest` is as for reading_add_notes().
void task_prepare(BatchTask *task, Context *context, const Error *failure, bool *has_named_rest);

// Runs the operation on it, unless it has already failed.
void task_run(BatchTask *task, Context *context);

// The memory that it holds.
size_t task_weight(const BatchTask *task);
void task_free(BatchTask *task);
