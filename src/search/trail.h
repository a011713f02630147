// Repetition (千日手), without the graph-history problem.
//
// Endless checking fails, so while a position is on the search path it may be assumed to have no
// mate. A no-mate that leans on such an assumption is provisional: it is kept here, never in the
// table, and is reused on any path until the position it leans on is left. If that position then
// has no mate either, the whole group is true; otherwise it is dropped.
#pragma once

#include "search/fact.h"

enum { TRAIL_BUCKETS = 1 << 12 };

typedef enum { ON_PATH, LEANED_ON, PROVISIONAL, WITHDRAWN } Standing;

typedef struct {
    Claim claim;  // taken to be false
    int previous; // in the same bucket
    Move move;
    uint8_t standing;
    uint8_t effort;
} Assumption;

// A stack, counted from 1, with a hash index.
typedef struct {
    Assumption *items;
    int count, capacity;
    int buckets[TRAIL_BUCKETS];
} Trail;

FORCE_INLINE int trail_push(Trail *trail, const Claim *claim) {
    int *bucket = &trail->buckets[claim->key % TRAIL_BUCKETS];
    trail->items[++trail->count] = (Assumption){.claim = *claim, .previous = *bucket};
    *bucket = trail->count;
    return trail->count;
}

// Removes the item at `index` and all after it.
FORCE_INLINE void trail_cut(Trail *trail, int index) {
    for (; trail->count >= index; trail->count--) {
        const Assumption *item = &trail->items[trail->count];
        trail->buckets[item->claim.key % TRAIL_BUCKETS] = item->previous;
    }
}

// The index of an assumption that refutes the claim, or 0.
FORCE_INLINE int trail_find(const Trail *trail, const Claim *claim) {
    int index = trail->buckets[claim->key % TRAIL_BUCKETS];
    for (; index != 0; index = trail->items[index].previous) {
        const Assumption *item = &trail->items[index];
        if (item->claim.key == claim->key && item->standing != WITHDRAWN &&
            claim_refuted_by(claim, &item->claim))
            break;
    }
    return index;
}
