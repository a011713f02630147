// The chain of cache lines that holds a board's slots, and how threads share a line.
#pragma once

#include "search/slot.h"

#define LOAD(field) atomic_load_explicit(&(field), memory_order_acquire)
#define STORE(field, value) atomic_store_explicit(&(field), value, memory_order_release)

FORCE_INLINE size_t line_index(const Table *table, uint64_t key) {
    return (size_t)((Bitboard)key * table->line_count >> 64);
}

// Each step of a chain hashes again, so a board with many hands does not crowd its neighbours.
FORCE_INLINE TableLine *chain_line(const Table *table, uint64_t key, int step) {
    return &table->lines[line_index(table, key + (uint64_t)step * (key << 32 | key >> 32))];
}

FORCE_INLINE uint16_t chain_bit(uint64_t key) {
    return (uint16_t)(1U << (key & 15));
}

FORCE_INLINE _Atomic uint16_t *chain_start(const Table *table, uint64_t key) {
    return &table->starts[line_index(table, key)];
}

FORCE_INLINE bool chain_exists(const Table *table, uint64_t key) {
    return LOAD(*chain_start(table, key)) & chain_bit(key);
}

FORCE_INLINE void table_prefetch(const Table *table, uint64_t key) {
    __builtin_prefetch(&table->lines[line_index(table, key) & -(size_t)chain_exists(table, key)]);
}

// A bit for each slot of the line that holds `key`.
FORCE_INLINE unsigned line_matches(TableLine *line, uint64_t key) {
    return (unsigned)(LOAD(line->keys[0]) == key) | (unsigned)(LOAD(line->keys[1]) == key) << 1 |
           (unsigned)(LOAD(line->keys[2]) == key) << 2;
}

FORCE_INLINE Slot slot_at(TableLine *line, int index) {
    return (Slot){LOAD(line->data[index]), LOAD(line->hands[index])};
}

// False if another thread is changing the line.
FORCE_INLINE bool slot_read(TableLine *line, int index, uint16_t version, Slot *slot) {
    *slot = slot_at(line, index);
    return LOAD(line->version) == (version & ~1);
}

FORCE_INLINE void line_lock(const Table *table, TableLine *line) {
    while (table->shared && (atomic_fetch_or(&line->version, 1) & 1))
        ;
}

FORCE_INLINE void line_unlock(const Table *table, TableLine *line) {
    if (table->shared)
        STORE(line->version, (uint16_t)(LOAD(line->version) + 1));
}

FORCE_INLINE void slot_write(TableLine *line, int index, uint64_t key, Slot slot) {
    STORE(line->keys[index], key);
    STORE(line->data[index], slot.data);
    STORE(line->hands[index], slot.hand);
}

// Puts a slot in the first free place on its chain, from `step` on. Returns whether there was one.
FORCE_INLINE bool chain_append(const Table *table, uint64_t key, int step, Slot slot) {
    for (; step < MAX_CHAIN; step++) {
        TableLine *line = chain_line(table, key, step);
        line_lock(table, line);
        if (step == 0)
            STORE(*chain_start(table, key), LOAD(*chain_start(table, key)) | chain_bit(key));
        const unsigned vacant = line_matches(line, 0);
        if (vacant)
            slot_write(line, __builtin_ctz(vacant), key, slot);
        else
            STORE(line->overflow, LOAD(line->overflow) | chain_bit(key));
        line_unlock(table, line);
        if (vacant)
            return true;
    }
    return false;
}

// For a board with more facts than a chain holds.
ONE_COPY void chain_replace_cheapest(const Table *table, uint64_t key, Slot slot) {
    TableLine *victim = chain_line(table, key, 0);
    int victim_index = 0;
    for (int i = 1; i < MAX_CHAIN * LINE_SLOTS; i++) {
        TableLine *line = chain_line(table, key, i / LINE_SLOTS);
        if (slot_effort(LOAD(line->data[i % LINE_SLOTS])) <
            slot_effort(LOAD(victim->data[victim_index]))) {
            victim = line;
            victim_index = i % LINE_SLOTS;
        }
    }
    line_lock(table, victim);
    slot_write(victim, victim_index, key, slot);
    line_unlock(table, victim);
}
