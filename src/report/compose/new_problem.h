// A problem that `compose` has made or `mine` has found, in each form of output.
#pragma once

#include "report/request/context.h"

typedef struct {
    const char *id;
    const Position *pos; // the side to move attacks
    const Move *line;
    int plies;
    const char *source; // where it comes from, in a few words
    const char *path;   // of the file that it comes from, or ""
    // Adds fields to an open row of --json. May be NULL.
    void (*add_json)(const void *argument, Buffer *out);
    const void *argument;
    const Solution *solution; // that the line is from; NULL for a problem that was audited
} NewProblem;

// Adds it to the context's `out`, as the options say. `index` counts from 0 within the output file.
Status new_problem_write(Context *context, const NewProblem *made, long index);
