// How many threads are inside each position. A visited child looks harder to the others (virtual
// proof numbers), so the threads spread out, and a thread can leave a position that another has
// settled. Positions share counters by hash; a collision only costs time.
#pragma once

#include "search/query.h"

enum { VISIT_COUNTERS = 1 << 14 };

typedef struct {
    _Atomic uint8_t counters[VISIT_COUNTERS];
    _Atomic unsigned settled; // how often a position was settled with another thread inside
} VisitCounts;

FORCE_INLINE _Atomic uint8_t *visit_counter(VisitCounts *visits, const Query *query) {
    const uint64_t hand = query->hand * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return &visits->counters[(query->key + query->parameter_set + hand) % VISIT_COUNTERS];
}

FORCE_INLINE uint8_t visit_count(VisitCounts *visits, const Query *query) {
    return atomic_load_explicit(visit_counter(visits, query), memory_order_relaxed);
}

FORCE_INLINE void visit_begin(VisitCounts *visits, const Query *query) {
    atomic_fetch_add(visit_counter(visits, query), 1);
}

FORCE_INLINE void visit_end(VisitCounts *visits, const Query *query, Verdict verdict) {
    if (atomic_fetch_sub(visit_counter(visits, query), 1) > 1 && verdict != VERDICT_UNKNOWN)
        atomic_fetch_add(&visits->settled, 1);
}

// Has a shared position been settled since the last call with this `seen`?
FORCE_INLINE bool visits_have_news(VisitCounts *visits, unsigned *seen) {
    const unsigned before = *seen;
    *seen = atomic_load(&visits->settled);
    return *seen != before;
}
