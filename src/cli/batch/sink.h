// Takes a batch's finished tasks, in order, and writes them so that a kill loses and repeats none.
// A failure sets the context's error.
#pragma once

#include "cli/batch/checkpoint.h"
#include "cli/batch/old_rows.h"

typedef struct {
    Context *context;
    Files inputs;

    Output output;
    Buffer pending, notes; // not yet written
    uint64_t size;         // of the output so far, `pending` included
    bool has_good_row;

    CheckpointFile checkpoint_file;
    Checkpoint done;     // what has been added, up to the first task that was cut short
    uint64_t saved_rows; // how many of those the checkpoint file has
    bool is_cut_short;
    Checkpoint earlier; // what --resume found
    OldRows old_rows;
} Sink;

// Refuses an output that would overwrite any of `inputs`. On failure there is nothing to close.
bool sink_open(Sink *sink, Context *context, Files inputs);

typedef enum { RESUME_TO_DO, RESUME_DONE, RESUME_FAILED } ResumeStatus;

// Call for each task as it is read: did an earlier run do it? Those it did come first.
ResumeStatus sink_resume(Sink *sink, BatchTask *task);

bool sink_add(Sink *sink, const BatchTask *task);
bool sink_flush(Sink *sink);

// Adds the context's `out`, and gives the output its name. Results that lack an input do not take
// the place of an older file.
bool sink_finish(Sink *sink, bool lacks_input);

// Returns whether an unfinished output is kept for --resume.
bool sink_close(Sink *sink);
