// The search leaves and re-enters a position many times. On leaving, its open moves and its tally
// go into a ring, so that coming back soon is cheap.
#pragma once

#include "base/random.h"
#include "search/branch.h"

#include <string.h>

// The part of a branch from `first_pick` on.
enum { KEPT_AT = offsetof(Branch, first_pick), KEPT_BYTES = 8 };

typedef struct {
    uint64_t tag;
    Hand hand;
    int16_t plies;
    uint16_t branch_count;
    uint8_t scope, excess;
    bool met_pawn_mate;
    uint64_t branches[];
} Snapshot;

_Static_assert(KEPT_AT + KEPT_BYTES == offsetof(Branch, visited), "a word holds what is kept");

// The 1 keeps an empty hand from mixing to 0, which would wipe out the plies.
FORCE_INLINE uint64_t snapshot_tag(const Claim *claim) {
    return claim->key ^ mix64(claim->hand + claim->scope + 1 + ((uint64_t)claim->style << 61)) *
                            (uint64_t)(2 * claim->plies + 3);
}

FORCE_INLINE uint32_t *snapshot_index(const Ring *ring, uint64_t tag) {
    return &ring->index[tag & (ring->words / RING_WORDS_AN_INDEX - 1)];
}

// The last snapshot of a lap runs on past the ring's end.
FORCE_INLINE Snapshot *snapshot_at(const Ring *ring, uint32_t time) {
    return (Snapshot *)&ring->data[time & (ring->words - 1)];
}

FORCE_INLINE void snapshot_take(Ring *ring, const Frame *frame) {
    const Fact *fact = &frame->fact;
    const uint64_t tag = snapshot_tag(&frame->claim);
    Snapshot *snapshot = snapshot_at(ring, ring->clock);
    *snapshot = (Snapshot){tag,
                           fact->hand,
                           (int16_t)fact->plies,
                           (uint16_t)frame->branch_count,
                           (uint8_t)fact->scope,
                           (uint8_t)fact->excess,
                           fact->met_pawn_mate};
    for (int i = 0; i < frame->branch_count; i++)
        memcpy(&snapshot->branches[i], (const char *)&frame->branches[i] + KEPT_AT, KEPT_BYTES);
    *snapshot_index(ring, tag) = ring->clock;
    ring->clock += (uint32_t)(sizeof *snapshot / KEPT_BYTES) + (uint32_t)frame->branch_count;
}

// Where the position's snapshot may be, or NULL. The tag there decides, once the memory has come.
FORCE_INLINE const Snapshot *snapshot_fetch(const Ring *ring, uint64_t tag) {
    const uint32_t time = *snapshot_index(ring, tag);
    const Snapshot *snapshot = snapshot_at(ring, time);
    __builtin_prefetch(snapshot);
    __builtin_prefetch((const char *)snapshot + 64);
    return time != 0 && ring->clock - 1 - time < ring->words ? snapshot : NULL;
}

FORCE_INLINE void snapshot_restore(const Snapshot *snapshot, const Table *table, Frame *frame) {
    frame->fact = (Fact){.hand = snapshot->hand,
                         .plies = snapshot->plies,
                         .scope = snapshot->scope,
                         .excess = snapshot->excess,
                         .met_pawn_mate = snapshot->met_pawn_mate};
    frame->branch_count = snapshot->branch_count;
    for (int i = 0; i < frame->branch_count; i++) {
        Branch *branch = &frame->branches[i];
        memcpy((char *)branch + KEPT_AT, &snapshot->branches[i], KEPT_BYTES);
        branch->key = key_after(frame, branch->move);
        __builtin_prefetch(chain_start(table, branch->key));
        __builtin_prefetch(chain_line(table, branch->key, 0));
    }
}
