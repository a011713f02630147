// The state of a brinkmate search: its graph, the way from one position to the next, and its
// limits.
#pragma once

#include "analysis/brinkmate/graph.h"
#include "analysis/brinkmate/ordering.h"
#include "analysis/budget.h"

enum { CACHED_THREATS = 64 };

typedef struct {
    BrinkNode *node;
    int plies;
    int32_t earlier; // the node's assumption before this one
} Assumption;

typedef struct {
    Threat threat;
    const BrinkNode *node;
} CachedThreat;

// Starts with the first three, and the rest 0.
typedef struct {
    BudgetedSolver solver;
    size_t memory;
    bool is_lenient; // under a bound, a piece that is given away in time is free
    BrinkGraph graph;
    Replay replay;
    CachedThreat threats[CACHED_THREATS];
    Assumption *assumptions; // the path, and the failures that hold only if it fails (千日手)
    size_t assumption_count, assumption_capacity;
    uint64_t steps;  // things learned
    uint64_t until;  // the job's nodes at which the present question is given up
    double deadline; // likewise its seconds, or 0
    int judged_depth;
    bool is_pausing;
    bool lacks_memory; // a node could not be made
} BrinkSearch;

// A position and its node, which is NULL if memory ran out.
typedef struct {
    Position pos;
    BrinkNode *node;
} BrinkPlace;

BrinkPlace search_root(BrinkSearch *search, const Position *pos);
BrinkPlace search_after(BrinkSearch *search, const BrinkPlace *place, Move move, bool gives_back);

// Has `until`, `deadline` or a limit of the job been reached?
bool search_is_spent(BrinkSearch *search);

void search_free(BrinkSearch *search);

// Does the move take a piece that was given away, as it must for that defence to be futile?
bool search_takes_gift(const BrinkPlace *place, Move move);

static inline bool is_attacking(const BrinkSearch *search, const BrinkPlace *place) {
    return place->pos.turn == search->solver.attacker;
}

static inline void search_fail(const BrinkSearch *search, StopReason reason) {
    search->solver.budget->stop = reason;
}
