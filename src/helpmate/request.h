// What the search is asked, and how far it counts. Other folders include helpmate.h.
#pragma once

#include "search/solver.h"

// Solutions are counted up to this, which a JSON number holds exactly.
#define MAX_SOLUTIONS ((UINT64_C(1) << 53) - 1)

typedef struct {
    int max_plies; // look no further
    int lines;     // how many solutions to write out
    size_t memory; // a cap, taken only as needed
    int threads;
    Limits limits; // a node is a position with the defender to move
} HelpmateRequest;

static inline uint64_t solutions_sum(uint64_t a, uint64_t b) {
    return MIN(a + b, MAX_SOLUTIONS);
}
