// How the threads of a team keep out of each other's way. Each marks the positions on its path;
// a marked move looks harder to the others, and a thread leaves a position that another has
// settled.
#pragma once

#include "search/lookup.h"
#include "search/searcher.h"

FORCE_INLINE _Atomic uint8_t *traffic_at(Traffic *traffic, const Claim *claim) {
    return &traffic->visitors[(claim->key + claim->style +
                               (claim->hand * UINT64_C(0x9E3779B97F4A7C15) >> 32)) %
                              TRAFFIC_CELLS];
}

FORCE_INLINE void traffic_leave(Searcher *searcher, Frame *frame) {
    const bool others = atomic_fetch_sub(traffic_at(searcher->traffic, &frame->claim), 1) > 1;
    if (others && frame->fact.verdict != VERDICT_UNKNOWN)
        atomic_fetch_add(&searcher->traffic->settled, 1);
    frame->marked = false;
}

// Marks the path; only at polls, since most frames are left too soon to matter. Returns the first
// frame that is settled already, or NULL.
ONE_COPY const Frame *traffic_update(Searcher *searcher, Frame *deepest) {
    for (Frame *frame = deepest; frame > searcher->frames && !frame->marked; frame--) {
        atomic_fetch_add(traffic_at(searcher->traffic, &frame->claim), 1);
        frame->marked = true;
    }
    const unsigned settled = LOAD(searcher->traffic->settled);
    if (settled == searcher->settled_seen)
        return NULL;
    searcher->settled_seen = settled;
    for (const Frame *frame = searcher->frames + 1; frame <= deepest; frame++)
        if (table_fact(searcher->table, &frame->claim).verdict != VERDICT_UNKNOWN)
            return frame;
    return NULL;
}
