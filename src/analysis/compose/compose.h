// Sound problems from nothing. See doc/composing.md.
#pragma once

#include "analysis/compose/vetting.h"

typedef struct {
    const Rules *rules;
    int plies; // odd, and at most MAX_DRAFT_PLIES
    int count;
    uint64_t seed;
    int threads;             // the most to use; they change nothing but the time taken
    size_t memory;           // likewise
    double seconds;          // the longest wait for one problem, or 0
    const atomic_bool *stop; // may be NULL
    // Gets each problem in order, on any thread but one at a time. False ends the work.
    bool (*on_problem)(const Draft *problem, void *context);
    void *context;
} ComposeRequest;

typedef enum {
    COMPOSE_DONE,
    COMPOSE_BARREN, // many attempts in a row gave nothing new
    COMPOSE_TIMED_OUT,
    COMPOSE_STOPPED,
    COMPOSE_NO_MEMORY,
} ComposeEnd;

// No two problems are the same, even mirrored. A greater count gives the same ones first.
ComposeEnd compose_run(const ComposeRequest *request);
