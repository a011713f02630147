// The table's memory: reserved whole, and touched only as it grows.
#include "search/table/transposition_table.h"

#include "base/pages.h"

#include <string.h>

enum {
    FIRST_BUCKETS = 64,
    KEPT_BYTES = 8 << 20, // cleared by hand: cheaper than faulting the pages in again
    GROW_PERCENT = 45,
    FULL_PERCENT = 75,
};

bool tt_init(TranspositionTable *table, size_t bytes) {
    size_t buckets = MAX(bytes / (sizeof(Bucket) + sizeof *table->starts), (size_t)FIRST_BUCKETS);
    // Whole huge pages, so that the last one does not carry the table past its cap.
    if (buckets * sizeof(Bucket) > HUGE_PAGE)
        buckets -= buckets % (HUGE_PAGE / sizeof(Bucket));
    *table = (TranspositionTable){.bucket_count = FIRST_BUCKETS, .bucket_cap = buckets};
    table->page_bytes = buckets * (sizeof(Bucket) + sizeof *table->starts) + HUGE_PAGE;
    table->pages = pages_reserve(table->page_bytes);
    if (!table->pages)
        return false;
    table->buckets = pages_at_huge_boundary(table->pages);
    table->starts = (_Atomic uint16_t *)(table->buckets + table->bucket_cap);
    pthread_rwlock_init(&table->pause, NULL);
    return true;
}

void tt_destroy(TranspositionTable *table) {
    pthread_rwlock_destroy(&table->pause);
    pages_free(table->pages, table->page_bytes);
}

void tt_enter(TranspositionTable *table) {
    pthread_rwlock_rdlock(&table->pause);
}

void tt_leave(TranspositionTable *table) {
    pthread_rwlock_unlock(&table->pause);
}

void tt_count(TranspositionTable *table, int slots) {
    const int percent = table->bucket_count < table->bucket_cap ? GROW_PERCENT : FULL_PERCENT;
    if (atomic_fetch_add(&table->used, slots) > slots_at_percent(table->bucket_count, percent))
        atomic_store(&table->crowded, true);
}

int tt_fullness(const TranspositionTable *table) {
    return (int)(INT64_C(1000) * MAX(atomic_load(&table->used), 0) /
                 slots_at_percent(table->bucket_cap, 100));
}

void tt_clear(TranspositionTable *table) {
    const size_t bytes = table->bucket_count * sizeof(Bucket);
    if (bytes > KEPT_BYTES)
        pages_release(table->buckets, bytes);
    else
        memset(table->buckets, 0, bytes);
    memset(table->starts, 0, table->bucket_count * sizeof *table->starts);
    table->bucket_count = FIRST_BUCKETS;
    table->sweeps = 0;
    atomic_store(&table->used, 0);
    atomic_store(&table->crowded, false);
}
