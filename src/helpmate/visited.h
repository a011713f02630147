// The positions that the breadth-first search has met: a set of keys, eight bytes to a slot.
#pragma once

#include "helpmate/block.h"

// Starts as {0}. Many threads may read it, while none writes.
typedef struct {
    Block slots; // 0 is an empty one
    size_t capacity, count;
} Visited;

// Slots are in the order of the keys' high bits, so that growing reads and writes in sequence.
FORCE_INLINE uint64_t *visited_home(const Visited *visited, uint64_t key) {
    return (uint64_t *)visited->slots.items + ((key >> 32) * visited->capacity >> 32);
}

// The slot that holds the key, or the empty one where it belongs.
FORCE_INLINE uint64_t *visited_slot(const Visited *visited, uint64_t key) {
    uint64_t *slots = visited->slots.items;
    uint64_t *slot = visited_home(visited, key);
    while (*slot && *slot != key)
        slot = slot + 1 == slots + visited->capacity ? slots : slot + 1;
    return slot;
}

// The key must be new, and have room reserved.
FORCE_INLINE void visited_add(Visited *visited, uint64_t key) {
    *visited_slot(visited, key) = key;
    visited->count++;
}

bool visited_reserve(Visited *visited, Allowance *allowance, size_t more);
