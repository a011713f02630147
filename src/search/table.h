// The transposition table. All the facts about one board, whatever the hands, lie on one chain of
// cache lines, so that a look-up finds those that dominate it (優越関係).
//
// The table starts small and grows in place up to its cap; when full it drops the facts that were
// cheapest to find. Threads read and write it at once, and all pause to rebuild it.
#pragma once

#include "search/fact.h"

#include <pthread.h>

enum { LINE_SLOTS = 3, MAX_CHAIN = 96, MOST_EFFORT = 31 };

typedef struct {
    _Atomic uint64_t keys[LINE_SLOTS]; // 0 in a free slot
    _Atomic uint64_t data[LINE_SLOTS];
    _Atomic uint32_t hands[LINE_SLOTS];
    _Atomic uint16_t version;  // odd while a thread writes
    _Atomic uint16_t overflow; // a bit for each class of key whose chain goes on from here
} TableLine;

// The work of a rebuild, in chores that any paused thread may take.
typedef struct {
    size_t old_count;
    int least_worth;
    atomic_long untaken, undone;
} Rebuild;

typedef struct {
    TableLine *lines;
    // For each line, a bit for each class of key whose chain starts there. Most look-ups find
    // nothing, and these are small enough to say so from the cache.
    _Atomic uint16_t *starts;
    size_t line_count, line_cap;
    uint64_t sweeps;
    bool shared; // by several threads
    atomic_bool crowded;
    _Alignas(64) atomic_long used;
    pthread_rwlock_t pause;
    Rebuild rebuild;
    void *pages;
    size_t page_bytes;
} Table;

static inline long slots_at_percent(size_t lines, int percent) {
    return (long)(lines * LINE_SLOTS * percent / 100);
}

bool table_init(Table *table, size_t bytes);
void table_destroy(Table *table);

// A thread touches the table only between these two, and calls table_rebuild() soon after it sees
// `crowded`.
void table_enter(Table *table);
void table_leave(Table *table);
void table_rebuild(Table *table);

void table_clear(Table *table);

// Reports slots taken, or freed if negative.
void table_count(Table *table, int slots);

// Thousandths of the cap.
int table_fullness(const Table *table);
