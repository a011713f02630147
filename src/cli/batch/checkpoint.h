// How far a batch's --output has got, kept in a small file beside it so that --resume can go on.
#pragma once

#include "cli/output.h"
#include "report/request/problem.h"

typedef struct {
    uint64_t settings; // a hash of the command and its options
    uint64_t rows;     // problems done
    uint64_t problems; // a hash of those
    uint64_t bytes;    // of their output
    Status status;     // the worst among them
} Checkpoint;

void checkpoint_count(Checkpoint *checkpoint, const Problem *problem);

// Starts as {.fd = -1}.
typedef struct {
    Buffer path;
    int fd;
} CheckpointFile;

// For an output file. False if something else has the checkpoint's name.
bool checkpoint_locate(CheckpointFile *file, const Output *output, Error *error);

// Runs may share a directory, so each locks a checkpoint of its own; `settings` is as in
// Checkpoint. A run that finds none free goes without, which costs a --resume only time.
void checkpoint_claim(CheckpointFile *file, const char *directory, const Options *options,
                      uint64_t settings);

// False if there is none that this version can read.
bool checkpoint_load(const CheckpointFile *file, Checkpoint *checkpoint);

// One small write in place, which a kill cannot tear.
bool checkpoint_save(CheckpointFile *file, const Checkpoint *checkpoint, Error *error);

// Returns whether there was one.
bool checkpoint_clear(const CheckpointFile *file);

// One that is clear is removed.
void checkpoint_close(CheckpointFile *file);
