// Growing the table, and sweeping it once it is full.
#include "base/pages.h"
#include "base/random.h"
#include "search/chain.h"

#include <sched.h>
#include <string.h>

enum { LARGE_LINES = 1 << 18, CHORE_LINES = 1 << 12, LINES_AHEAD = 8, SWEPT_PERCENT = 45 };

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

// Drops the slots that are not to survive, and forgets the chains. Returns the change in slots
// used.
static int sweep_line(const Table *table, size_t at) {
    TableLine *line = &table->lines[at];
    const int least_worth = table->rebuild.least_worth;
    int dropped = 0;
    STORE(line->overflow, 0);
    for (int index = 0; least_worth > 0 && index < LINE_SLOTS; index++)
        if (LOAD(line->keys[index]) && slot_worth(table, line, index) < least_worth) {
            STORE(line->keys[index], 0);
            dropped++;
        }
    return -dropped;
}

// Moves each slot to its new place; one that is met a second time is just moved again. Returns the
// change in slots used.
static int move_line(const Table *table, size_t at) {
    TableLine *line = &table->lines[at];
    uint64_t keys[LINE_SLOTS];
    Slot slots[LINE_SLOTS];
    int count = 0;
    for (int index = 0; at >= LINES_AHEAD && index < LINE_SLOTS; index++)
        __builtin_prefetch(chain_line(table, LOAD(line[-LINES_AHEAD].keys[index]), 0), 1);
    line_lock(table, line);
    for (int index = 0; index < LINE_SLOTS; index++) {
        keys[count] = LOAD(line->keys[index]);
        slots[count] = slot_at(line, index);
        count += keys[count] != 0;
        STORE(line->keys[index], 0);
    }
    line_unlock(table, line);
    int lost = 0;
    for (int i = 0; i < count; i++)
        lost += !chain_append(table, keys[i], 0, slots[i]);
    return -lost;
}

static long chores_a_pass(const Rebuild *rebuild) {
    return (long)((rebuild->old_count + CHORE_LINES - 1) / CHORE_LINES);
}

// Chores count down: first all the sweeping, then the moving. Slots move mostly upward, so working
// downward finds room.
static void do_chore(Table *table, long chore) {
    Rebuild *rebuild = &table->rebuild;
    const long pass = chores_a_pass(rebuild);
    const bool sweeping = chore >= pass;
    while (!sweeping && atomic_load(&rebuild->undone) > pass)
        sched_yield();
    const size_t first = (size_t)(chore % pass) * CHORE_LINES;
    long change = 0;
    for (size_t at = MIN(first + CHORE_LINES, rebuild->old_count); at-- > first;)
        change += sweeping ? sweep_line(table, at) : move_line(table, at);
    atomic_fetch_add(&table->used, change);
    atomic_fetch_sub(&rebuild->undone, 1);
}

static void do_chores(Table *table) {
    for (long left = atomic_load(&table->rebuild.untaken); left > 0;)
        if (atomic_compare_exchange_weak(&table->rebuild.untaken, &left, left - 1))
            do_chore(table, --left);
}

// A large table only doubles, since the search waits while its new pages are faulted in.
static size_t next_line_count(const Table *table) {
    const size_t lines = table->line_count * (table->line_count < LARGE_LINES ? 4 : 2);
    return lines + lines / 2 > table->line_cap ? table->line_cap : lines;
}

static void grow_or_sweep(Table *table) {
    Rebuild *rebuild = &table->rebuild;
    table->sweeps++;
    rebuild->old_count = table->line_count;
    rebuild->least_worth = table->line_count == table->line_cap ? worth_to_survive(table) : 0;
    table->line_count = next_line_count(table);
    pages_prefer_huge(table->lines, table->line_count * sizeof(TableLine));
    pages_prefer_huge(table->starts, table->line_count * sizeof *table->starts);
    // A page that is read before it is written faults twice.
    memset(table->starts, 0, table->line_count * sizeof *table->starts);
    atomic_store(&rebuild->undone, 2 * chores_a_pass(rebuild));
    atomic_store(&rebuild->untaken, 2 * chores_a_pass(rebuild));
    do_chores(table);
    while (atomic_load(&rebuild->undone) > 0)
        sched_yield();
}

void table_rebuild(Table *table) {
    table_leave(table);
    while (atomic_load(&table->crowded)) {
        // Only one thread gets the lock; the others must not wait for it once the work is done.
        if (pthread_rwlock_trywrlock(&table->pause) != 0) {
            do_chores(table);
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
