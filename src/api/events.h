// Handing an operation's output, notes, proofs and progress to the caller of tsume_run().
#pragma once

#include "api/handle.h"
#include "api/tsume.h"

// One tsume_run(). It is the `progress_argument` of the Tsume's context meanwhile.
typedef struct {
    Tsume *tsume;
    const char *input;
    size_t length;
    TsumeCallback *callback;
    void *argument;
    long done; // problems
} Call;

// Makes the call the front end of the Tsume's context, whose options are set.
void events_connect(Call *call);

// Sends and empties `notes` and `out`. False if memory was short for them.
bool events_flush(Context *context);
