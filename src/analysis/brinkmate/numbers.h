// The proof and disproof numbers of the brinkmate search, and the child that they choose.
#pragma once

#include "analysis/brinkmate/leaves.h"

typedef struct Frame {
    BrinkPlace place;
    const struct Frame *parent;
    int plies, depth;
    ProofNumbers thresholds;
    int32_t oldest; // the first assumption that anything here relied on
} Frame;

typedef struct {
    ProofNumbers numbers; // of the node
    BrinkEdge *edge;      // to be tried or entered; NULL to ask the solver
    ProofNumbers child;   // that edge's
    uint32_t second;      // the next best, by the number that the side to move minimises
} Choice;

static inline int plies_after(int plies, const BrinkEdge *edge) {
    if (plies == ANY_PLIES)
        return plies;
    return edge->gives_back ? plies + 1 : plies - 1;
}

static inline bool awaits_threat(const BrinkNode *node) {
    return node->mate == VERDICT_UNKNOWN && node->role != ROLE_NEEDS_NO_THREAT;
}

// Is the solver's mate all that can win here?
static inline bool needs_mate(const BrinkSearch *search, const Frame *frame) {
    return is_attacking(search, &frame->place) && frame->plies < 1 &&
           frame->place.node->role == ROLE_PLAIN;
}

Choice numbers_choose(BrinkSearch *search, Frame *frame);

// For the search of the chosen child.
ProofNumbers numbers_thresholds(const Frame *frame, const Choice *choice, bool attacking);
