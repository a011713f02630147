// Growing the table, and collecting garbage once it is full: the results that took least work go.
// Both are done in place, so that the cap holds, and in blocks that all threads share.
#include "base/pages.h"
#include "base/random.h"
#include "search/table/chain.h"

#include <sched.h>
#include <string.h>

enum { LARGE_BUCKETS = 1 << 18, BLOCK_BUCKETS = 1 << 12, BUCKETS_AHEAD = 8, SWEPT_PERCENT = 45 };

// A result's work in 256ths. Ties are broken at random, anew for each sweep.
static int slot_priority(const TranspositionTable *table, Bucket *bucket, int index) {
    const uint64_t tie_break = mix64(LOAD(bucket->keys[index]) + table->sweeps);
    return slot_work(LOAD(bucket->data[index])) << 8 | (int)(tie_break & 255);
}

static int priority_to_survive(const TranspositionTable *table) {
    const size_t sampled = MIN(table->bucket_count, (size_t)1 << 16);
    long at_work[MOST_WORK + 1] = {0};
    for (size_t i = 0; i < sampled; i++)
        for (int index = 0; index < BUCKET_SLOTS; index++)
            if (LOAD(table->buckets[i].keys[index]))
                at_work[slot_work(LOAD(table->buckets[i].data[index]))]++;
    long room = slots_at_percent(sampled, SWEPT_PERCENT);
    for (int work = MOST_WORK; work >= 0; work--) {
        if (at_work[work] > room)
            return (int)(256L * (work + 1) - 256 * room / at_work[work]);
        room -= at_work[work];
    }
    return 0;
}

// Drops the slots that are not to survive, and forgets the chains. Returns the change in slots
// used.
static int sweep_bucket(const TranspositionTable *table, size_t at) {
    Bucket *bucket = &table->buckets[at];
    const int least_priority = table->rebuild.least_priority;
    int dropped = 0;
    STORE(bucket->overflow, 0);
    for (int index = 0; least_priority > 0 && index < BUCKET_SLOTS; index++)
        if (LOAD(bucket->keys[index]) && slot_priority(table, bucket, index) < least_priority) {
            STORE(bucket->keys[index], 0);
            dropped++;
        }
    return -dropped;
}

// Moves each slot to its new place; one that is met a second time is just moved again. Returns the
// change in slots used.
static int move_bucket(const TranspositionTable *table, size_t at) {
    Bucket *bucket = &table->buckets[at];
    uint64_t keys[BUCKET_SLOTS];
    Slot slots[BUCKET_SLOTS];
    int count = 0;
    for (int index = 0; at >= BUCKETS_AHEAD && index < BUCKET_SLOTS; index++)
        __builtin_prefetch(chain_bucket(table, LOAD(bucket[-BUCKETS_AHEAD].keys[index]), 0), 1);
    bucket_lock(table, bucket);
    for (int index = 0; index < BUCKET_SLOTS; index++) {
        keys[count] = LOAD(bucket->keys[index]);
        slots[count] = slot_at(bucket, index);
        count += keys[count] != 0;
        STORE(bucket->keys[index], 0);
    }
    bucket_unlock(table, bucket);
    int lost = 0;
    for (int i = 0; i < count; i++)
        lost += !chain_append(table, keys[i], 0, slots[i]);
    return -lost;
}

static long blocks_a_pass(const Rebuild *rebuild) {
    return (long)((rebuild->old_count + BLOCK_BUCKETS - 1) / BLOCK_BUCKETS);
}

// Blocks count down: first all the sweeping, then the moving. Slots move mostly upward, so working
// downward finds room.
static void rebuild_block(TranspositionTable *table, long block) {
    Rebuild *rebuild = &table->rebuild;
    const long pass = blocks_a_pass(rebuild);
    const bool sweeping = block >= pass;
    while (!sweeping && atomic_load(&rebuild->undone) > pass)
        sched_yield();
    const size_t first = (size_t)(block % pass) * BLOCK_BUCKETS;
    long change = 0;
    for (size_t at = MIN(first + BLOCK_BUCKETS, rebuild->old_count); at-- > first;)
        change += sweeping ? sweep_bucket(table, at) : move_bucket(table, at);
    atomic_fetch_add(&table->used, change);
    atomic_fetch_sub(&rebuild->undone, 1);
}

static void rebuild_blocks(TranspositionTable *table) {
    for (long left = atomic_load(&table->rebuild.untaken); left > 0;)
        if (atomic_compare_exchange_weak(&table->rebuild.untaken, &left, left - 1))
            rebuild_block(table, --left);
}

// A large table only doubles, since the search waits while its new pages are faulted in.
static size_t next_bucket_count(const TranspositionTable *table) {
    const size_t buckets = table->bucket_count * (table->bucket_count < LARGE_BUCKETS ? 4 : 2);
    return buckets + buckets / 2 > table->bucket_cap ? table->bucket_cap : buckets;
}

static void grow_or_sweep(TranspositionTable *table) {
    Rebuild *rebuild = &table->rebuild;
    table->sweeps++;
    rebuild->old_count = table->bucket_count;
    rebuild->least_priority =
        table->bucket_count == table->bucket_cap ? priority_to_survive(table) : 0;
    table->bucket_count = next_bucket_count(table);
    pages_prefer_huge(table->buckets, table->bucket_count * sizeof(Bucket));
    pages_prefer_huge(table->starts, table->bucket_count * sizeof *table->starts);
    // A page that is read before it is written faults twice.
    memset(table->starts, 0, table->bucket_count * sizeof *table->starts);
    assert(table->bucket_count >= rebuild->old_count && table->bucket_count <= table->bucket_cap);
    atomic_store(&rebuild->undone, 2 * blocks_a_pass(rebuild));
    atomic_store(&rebuild->untaken, 2 * blocks_a_pass(rebuild));
    rebuild_blocks(table);
    while (atomic_load(&rebuild->undone) > 0)
        sched_yield();
}

void tt_rebuild(TranspositionTable *table) {
    tt_leave(table);
    while (atomic_load(&table->crowded)) {
        // Only one thread gets the lock; the others must not wait for it once the work is done.
        if (pthread_rwlock_trywrlock(&table->pause) != 0) {
            rebuild_blocks(table);
            nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
            continue;
        }
        if (atomic_load(&table->crowded))
            grow_or_sweep(table);
        atomic_store(&table->crowded, false);
        tt_leave(table);
    }
    tt_enter(table);
}
