#include "search/table.h"

#include "base/pages.h"
#include "base/random.h"
#include "search/slots.h"

#include <string.h>

enum {
    FIRST_LINES = 256,
    LARGE_LINES = 1 << 18,
    HUGE_PAGE = 2 << 20,
    KEPT_BYTES = 8 << 20, // cleared by hand: cheaper than faulting the pages in again
    GROW_PERCENT = 45,
    FULL_PERCENT = 75,
    SWEPT_PERCENT = 45,
};

bool table_init(Table *table, size_t bytes) {
    // Whole huge pages, so that the last one does not carry the table past its cap.
    if (bytes > HUGE_PAGE)
        bytes -= bytes % HUGE_PAGE;
    *table = (Table){.line_count = FIRST_LINES,
                     .line_cap = MAX(bytes / sizeof(TableLine), (size_t)FIRST_LINES)};
    table->page_bytes = table->line_cap * sizeof(TableLine) + HUGE_PAGE;
    table->pages = pages_reserve(table->page_bytes);
    if (!table->pages)
        return false;
    table->lines = (TableLine *)((char *)table->pages + (-(uintptr_t)table->pages % HUGE_PAGE));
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

static long slots_at_percent(size_t lines, int percent) {
    return (long)(lines * LINE_SLOTS * percent / 100);
}

void table_count(Table *table, int slots) {
    const int percent = table->line_count < table->line_cap ? GROW_PERCENT : FULL_PERCENT;
    if (atomic_fetch_add(&table->used, slots) > slots_at_percent(table->line_count, percent))
        atomic_store(&table->crowded, true);
}

int table_fullness(const Table *table) {
    return (int)(1000 * MAX(atomic_load(&table->used), 0) / slots_at_percent(table->line_cap, 100));
}

// A fact's effort in 256ths. Ties are broken by lot, drawn anew for each sweep.
static int slot_worth(const Table *table, TableLine *line, int index) {
    const uint64_t lot = mix64(LOAD(line->keys[index]) + table->sweeps);
    return slot_effort(LOAD(line->data[index])) << 8 | (int)(lot & 255);
}

static int worth_to_survive(const Table *table) {
    const size_t sampled = MIN(table->line_count, (size_t)1 << 16);
    long at_effort[MOST_EFFORT + 1] = {0};
    for (size_t i = 0; i < sampled; i++)
        for (int index = 0; index < LINE_SLOTS; index++)
            if (LOAD(table->lines[i].keys[index]))
                at_effort[slot_effort(LOAD(table->lines[i].data[index]))]++;
    long room = slots_at_percent(sampled, SWEPT_PERCENT);
    for (int effort = MOST_EFFORT; effort >= 0; effort--) {
        if (at_effort[effort] > room)
            return (int)(256L * (effort + 1) - 256 * room / at_effort[effort]);
        room -= at_effort[effort];
    }
    return 0;
}

// Moves each surviving slot to its place among `table->line_count` lines. Slots move mostly upward,
// so working downward finds room; one that is met a second time is just moved again.
static void rehash(Table *table, size_t old_count, int least_worth) {
    long used = 0;
    for (size_t i = 0; i < old_count; i++) {
        TableLine *line = &table->lines[i];
        STORE(line->overflow, 0);
        for (int index = 0; index < LINE_SLOTS; index++) {
            if (least_worth > 0 && slot_worth(table, line, index) < least_worth)
                STORE(line->keys[index], 0);
            used += LOAD(line->keys[index]) != 0;
        }
    }
    for (size_t i = old_count; i-- > 0;) {
        TableLine *line = &table->lines[i];
        for (int index = 0; index < LINE_SLOTS; index++) {
            const uint64_t key = LOAD(line->keys[index]);
            if (!key)
                continue;
            const Slot slot = {LOAD(line->data[index]), LOAD(line->hands[index])};
            STORE(line->keys[index], 0);
            used -= !chain_append(table, key, 0, slot);
        }
    }
    atomic_store(&table->used, used);
}

// A large table only doubles, since the search waits while its new pages are faulted in.
static size_t next_line_count(const Table *table) {
    const size_t lines = table->line_count * (table->line_count < LARGE_LINES ? 4 : 2);
    return lines + lines / 2 > table->line_cap ? table->line_cap : lines;
}

static void grow_or_sweep(Table *table) {
    const size_t old_count = table->line_count;
    table->sweeps++;
    const int least_worth = old_count == table->line_cap ? worth_to_survive(table) : 0;
    table->line_count = next_line_count(table);
    if (table->line_count * sizeof(TableLine) >= HUGE_PAGE)
        pages_prefer_huge(table->lines, table->line_count * sizeof(TableLine));
    const bool shared = table->shared;
    table->shared = false;
    rehash(table, old_count, least_worth);
    table->shared = shared;
}

void table_rebuild(Table *table) {
    table_leave(table);
    while (atomic_load(&table->crowded)) {
        // Only one thread gets the lock; the others must not wait for it once the work is done.
        if (pthread_rwlock_trywrlock(&table->pause) != 0) {
            nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
            continue;
        }
        if (atomic_load(&table->crowded))
            grow_or_sweep(table);
        atomic_store(&table->crowded, false);
        table_leave(table);
    }
    table_enter(table);
}

void table_clear(Table *table) {
    const size_t bytes = table->line_count * sizeof(TableLine);
    if (bytes > KEPT_BYTES)
        pages_release(table->lines, bytes);
    else
        memset(table->lines, 0, bytes);
    table->line_count = FIRST_LINES;
    table->sweeps = 0;
    atomic_store(&table->used, 0);
    atomic_store(&table->crowded, false);
}
