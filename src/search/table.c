#include "search/table.h"

#include "base/pages.h"

#include <string.h>

enum {
    FIRST_LINES = 64,
    KEPT_BYTES = 8 << 20, // cleared by hand: cheaper than faulting the pages in again
    GROW_PERCENT = 45,
    FULL_PERCENT = 75,
};

bool table_init(Table *table, size_t bytes) {
    size_t lines = MAX(bytes / (sizeof(TableLine) + sizeof *table->starts), (size_t)FIRST_LINES);
    // Whole huge pages, so that the last one does not carry the table past its cap.
    if (lines * sizeof(TableLine) > HUGE_PAGE)
        lines -= lines % (HUGE_PAGE / sizeof(TableLine));
    *table = (Table){.line_count = FIRST_LINES, .line_cap = lines};
    table->page_bytes = lines * (sizeof(TableLine) + sizeof *table->starts) + HUGE_PAGE;
    table->pages = pages_reserve(table->page_bytes);
    if (!table->pages)
        return false;
    table->lines = pages_at_huge_boundary(table->pages);
    table->starts = (_Atomic uint16_t *)(table->lines + table->line_cap);
    pthread_rwlock_init(&table->pause, NULL);
    return true;
}

void table_destroy(Table *table) {
    pthread_rwlock_destroy(&table->pause);
    pages_free(table->pages, table->page_bytes);
}

void table_enter(Table *table) {
    pthread_rwlock_rdlock(&table->pause);
}

void table_leave(Table *table) {
    pthread_rwlock_unlock(&table->pause);
}

void table_count(Table *table, int slots) {
    const int percent = table->line_count < table->line_cap ? GROW_PERCENT : FULL_PERCENT;
    if (atomic_fetch_add(&table->used, slots) > slots_at_percent(table->line_count, percent))
        atomic_store(&table->crowded, true);
}

int table_fullness(const Table *table) {
    return (int)(1000 * MAX(atomic_load(&table->used), 0) / slots_at_percent(table->line_cap, 100));
}

void table_clear(Table *table) {
    const size_t bytes = table->line_count * sizeof(TableLine);
    if (bytes > KEPT_BYTES)
        pages_release(table->lines, bytes);
    else
        memset(table->lines, 0, bytes);
    memset(table->starts, 0, table->line_count * sizeof *table->starts);
    table->line_count = FIRST_LINES;
    table->sweeps = 0;
    atomic_store(&table->used, 0);
    atomic_store(&table->crowded, false);
}
