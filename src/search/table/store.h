// Putting a result into the table. It takes the place of all that it dominates, so that a board's
// chain stays short however many hands are tried on it.
#pragma once

#include "search/table/chain.h"

FORCE_INLINE bool result_supersedes(const Result *result, Slot old) {
    const Query known = slot_query(old);
    const Query query = result_query(result);
    const int horizon = known.counting % HORIZONS;
    if (slot_verdict(old.data) == VERDICT_UNKNOWN)
        return result->verdict == VERDICT_UNKNOWN
                   ? known.hand == result->hand && known.counting == result->counting
               : result->verdict == VERDICT_MATE
                   ? hand_covers(known.hand, result->hand) && horizon >= horizon_of(result->plies)
                   : hand_covers(result->hand, known.hand) && horizon <= horizon_of(result->plies);
    if (slot_verdict(old.data) != result->verdict)
        return false;
    return result->verdict == VERDICT_MATE ? query_implies(&query, &known)
                                           : query_refuted_by(&known, &query);
}

// Open numbers go over their old ones in one word, which needs no lock. They are dropped if another
// thread has just taken the slot.
FORCE_INLINE bool bucket_renew_numbers(const TranspositionTable *table, Bucket *bucket,
                                       unsigned found, const Result *result, int work) {
    for (; found; found &= found - 1) {
        const int index = __builtin_ctz(found);
        Slot old = slot_at(bucket, index);
        if (!result_supersedes(result, old))
            continue;
        const uint64_t data = result_packed(result, MAX(work, slot_work(old.data)));
        if (table->shared)
            atomic_compare_exchange_strong(&bucket->data[index], &old.data, data);
        else
            STORE(bucket->data[index], data);
        return true;
    }
    return false;
}

// Frees the slots that a verdict makes useless, and takes on their work. Returns how many.
FORCE_INLINE int bucket_free_superseded(const TranspositionTable *table, Bucket *bucket,
                                        uint64_t key, const Result *result, int *work) {
    int freed = 0;
    bucket_lock(table, bucket);
    for (unsigned found = bucket_matches(bucket, key); found; found &= found - 1) {
        const int index = __builtin_ctz(found);
        const Slot old = slot_at(bucket, index);
        if (result_supersedes(result, old)) {
            *work = MAX(*work, slot_work(old.data));
            STORE(bucket->keys[index], 0);
            freed++;
        }
    }
    bucket_unlock(table, bucket);
    return freed;
}

// Stores the result in place of those it makes useless. Returns the change in slots used.
FORCE_INLINE int tt_store(const TranspositionTable *table, uint64_t key, const Result *result,
                          int work) {
    assert(key != 0 && !result->provisional && work <= MOST_WORK);
    assert(result->proof <= MAX_NUMBER && result->disproof <= MAX_NUMBER);
    assert(hand_unpacked(hand_packed(result->hand)) == result->hand);
    int freed = 0;
    bool goes_on = chain_exists(table, key);
    int vacant_step = goes_on ? MAX_CHAIN : 0;
    for (int step = 0; goes_on && step < MAX_CHAIN; step++) {
        Bucket *bucket = chain_bucket(table, key, step);
        const unsigned found = bucket_matches(bucket, key);
        if (result->verdict == VERDICT_UNKNOWN &&
            bucket_renew_numbers(table, bucket, found, result, work))
            return 0;
        if (result->verdict != VERDICT_UNKNOWN && found)
            freed += bucket_free_superseded(table, bucket, key, result, &work);
        goes_on = LOAD(bucket->overflow) & chain_bit(key);
        if (bucket_matches(bucket, 0) || !goes_on)
            vacant_step = MIN(vacant_step, step);
    }
    const Slot slot = {result_packed(result, work), hand_packed(result->hand)};
    if (chain_append(table, key, vacant_step, slot))
        return 1 - freed;
    chain_replace_cheapest(table, key, slot);
    return -freed;
}

// One thread's way into the table. It reports its slots in batches, as the count is shared.
typedef struct {
    TranspositionTable *table;
    int uncounted;
} TableWriter;

ONE_COPY void tt_write(TableWriter *writer, uint64_t key, const Result *result, int work) {
    enum { BATCH = 16 };
    writer->uncounted += tt_store(writer->table, key, result, work);
    if (writer->uncounted >= BATCH) {
        tt_count(writer->table, writer->uncounted);
        writer->uncounted = 0;
        tt_rebuild_if_crowded(writer->table);
    }
}
