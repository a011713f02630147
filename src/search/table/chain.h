// The chain of buckets that holds a board's slots, and how threads share a bucket.
#pragma once

#include "search/table/slot.h"

#define LOAD(field) atomic_load_explicit(&(field), memory_order_acquire)
#define STORE(field, value) atomic_store_explicit(&(field), value, memory_order_release)

FORCE_INLINE size_t bucket_index(const TranspositionTable *table, uint64_t key) {
#if SIZE_MAX > UINT32_MAX
    return (size_t)((Bitboard)key * table->bucket_count >> 64);
#else // the same number, where a 128-bit product is a slow call
    const uint64_t count = table->bucket_count;
    return (size_t)(((key >> 32) * count + ((uint32_t)key * count >> 32)) >> 32);
#endif
}

// Each step of a chain hashes again, so a board with many hands does not crowd its neighbours.
FORCE_INLINE Bucket *chain_bucket(const TranspositionTable *table, uint64_t key, int step) {
    return &table->buckets[bucket_index(table, key + (uint64_t)step * (key << 32 | key >> 32))];
}

FORCE_INLINE uint16_t chain_bit(uint64_t key) {
    return (uint16_t)(1U << (key & 15));
}

FORCE_INLINE _Atomic uint16_t *chain_start(const TranspositionTable *table, uint64_t key) {
    return &table->starts[bucket_index(table, key)];
}

FORCE_INLINE bool chain_exists(const TranspositionTable *table, uint64_t key) {
    return LOAD(*chain_start(table, key)) & chain_bit(key);
}

FORCE_INLINE void tt_prefetch(const TranspositionTable *table, uint64_t key) {
    __builtin_prefetch(
        &table->buckets[bucket_index(table, key) & -(size_t)chain_exists(table, key)]);
}

// A bit for each slot of the bucket that holds `key`.
FORCE_INLINE unsigned bucket_matches(Bucket *bucket, uint64_t key) {
    return (unsigned)(LOAD(bucket->keys[0]) == key) |
           (unsigned)(LOAD(bucket->keys[1]) == key) << 1 |
           (unsigned)(LOAD(bucket->keys[2]) == key) << 2;
}

FORCE_INLINE Slot slot_at(Bucket *bucket, int index) {
    return (Slot){LOAD(bucket->data[index]), LOAD(bucket->hands[index])};
}

// False if another thread is changing the bucket.
FORCE_INLINE bool slot_read(Bucket *bucket, int index, uint16_t version, Slot *slot) {
    *slot = slot_at(bucket, index);
    return LOAD(bucket->version) == (version & ~1);
}

FORCE_INLINE void bucket_lock(const TranspositionTable *table, Bucket *bucket) {
    while (table->shared && (atomic_fetch_or(&bucket->version, 1) & 1))
        ;
}

FORCE_INLINE void bucket_unlock(const TranspositionTable *table, Bucket *bucket) {
    assert(!table->shared || (LOAD(bucket->version) & 1));
    if (table->shared)
        STORE(bucket->version, (uint16_t)(LOAD(bucket->version) + 1));
}

FORCE_INLINE void slot_write(Bucket *bucket, int index, uint64_t key, Slot slot) {
    STORE(bucket->keys[index], key);
    STORE(bucket->data[index], slot.data);
    STORE(bucket->hands[index], slot.hand);
}

// Puts a slot in the first free place on its chain, from `step` on. Returns whether there was one.
FORCE_INLINE bool chain_append(const TranspositionTable *table, uint64_t key, int step, Slot slot) {
    for (; step < MAX_CHAIN; step++) {
        Bucket *bucket = chain_bucket(table, key, step);
        bucket_lock(table, bucket);
        if (step == 0)
            STORE(*chain_start(table, key), LOAD(*chain_start(table, key)) | chain_bit(key));
        const unsigned vacant = bucket_matches(bucket, 0);
        if (vacant)
            slot_write(bucket, __builtin_ctz(vacant), key, slot);
        else
            STORE(bucket->overflow, LOAD(bucket->overflow) | chain_bit(key));
        bucket_unlock(table, bucket);
        if (vacant)
            return true;
    }
    return false;
}

// For a board with more results than a chain holds.
ONE_COPY void chain_replace_cheapest(const TranspositionTable *table, uint64_t key, Slot slot) {
    Bucket *victim = chain_bucket(table, key, 0);
    int victim_index = 0;
    for (int i = 1; i < MAX_CHAIN * BUCKET_SLOTS; i++) {
        Bucket *bucket = chain_bucket(table, key, i / BUCKET_SLOTS);
        if (slot_work(LOAD(bucket->data[i % BUCKET_SLOTS])) <
            slot_work(LOAD(victim->data[victim_index]))) {
            victim = bucket;
            victim_index = i % BUCKET_SLOTS;
        }
    }
    bucket_lock(table, victim);
    slot_write(victim, victim_index, key, slot);
    bucket_unlock(table, victim);
}
