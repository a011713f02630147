// The transposition table. All the results about one board, whatever the hands, lie on one chain of
// cache lines, so that a look-up finds those that dominate it (優越関係).
//
// The table starts small and grows in place up to its cap; when full it drops the results that were
// cheapest to find. Threads read and write it at once, and all pause to rebuild it.
#pragma once

#include "search/query.h"

#include <assert.h>
#include <pthread.h>

enum { BUCKET_SLOTS = 3, MAX_CHAIN = 96, MOST_WORK = 31 };

typedef struct {
    _Atomic uint64_t keys[BUCKET_SLOTS]; // 0 in a free slot
    _Atomic uint64_t data[BUCKET_SLOTS];
    _Atomic uint32_t hands[BUCKET_SLOTS];
    _Atomic uint16_t version;  // odd while a thread writes
    _Atomic uint16_t overflow; // a bit for each class of key whose chain goes on from here
} Bucket;

_Static_assert(sizeof(Bucket) == 64, "a bucket is a cache line");

// The work of a rebuild, in blocks that any paused thread may take.
typedef struct {
    size_t old_count;
    int least_priority;
    atomic_long untaken, undone;
} Rebuild;

typedef struct {
    Bucket *buckets;
    // For each bucket, a bit for each class of key whose chain starts there. Most look-ups find
    // nothing, and these are small enough to say so from the cache.
    _Atomic uint16_t *starts;
    size_t bucket_count, bucket_cap;
    uint64_t sweeps;
    bool shared; // by several threads
    atomic_bool crowded;
    _Alignas(64) atomic_long used;
    pthread_rwlock_t pause;
    Rebuild rebuild;
    void *pages;
    size_t page_bytes;
} TranspositionTable;

static inline long slots_at_percent(size_t buckets, int percent) {
    return (long)((uint64_t)buckets * BUCKET_SLOTS * percent / 100);
}

bool tt_init(TranspositionTable *table, size_t bytes);
void tt_destroy(TranspositionTable *table);

// A thread touches the table only between these two, and calls tt_rebuild_if_crowded() often.
void tt_enter(TranspositionTable *table);
void tt_leave(TranspositionTable *table);
void tt_rebuild(TranspositionTable *table);

static inline void tt_rebuild_if_crowded(TranspositionTable *table) {
    if (atomic_load(&table->crowded))
        tt_rebuild(table);
}

void tt_clear(TranspositionTable *table);

// Reports slots taken, or freed if negative.
void tt_count(TranspositionTable *table, int slots);

// Thousandths of the cap.
int tt_fullness(const TranspositionTable *table);
