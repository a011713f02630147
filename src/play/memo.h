// The engine's transposition table: bounds on scores, and best moves.
#pragma once

#include "play/score.h"
#include "rules/position.h"

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    uint64_t key;
    Move move;
    int16_t score, eval;
    int8_t depth;
    uint8_t bound : 2, age : 6;
} MemoEntry;

// A key has two entries to choose from.
typedef struct {
    MemoEntry *entries;
    size_t mask, capacity;
    size_t stores; // in this search
    unsigned age;
} Memo;

// The table starts small, since a short search cannot pay for touching a large one.
bool memo_init(Memo *memo, size_t memory);
void memo_free(Memo *memo);
void memo_clear(Memo *memo);

// Makes room for a search some times longer than this one has been, if the cap allows.
void memo_grow(Memo *memo);

static inline void memo_next_search(Memo *memo) {
    memo->age = (memo->age + 1) & 63;
    memo->stores = 0;
}

// The entry with this key, or else the one to replace.
static inline MemoEntry *memo_slot(const Memo *memo, uint64_t key) {
    MemoEntry *pair = &memo->entries[key & memo->mask & ~(size_t)1];
    if (pair[0].key == key || pair[1].key == key)
        return &pair[pair[1].key == key];
    const bool stale[2] = {pair[0].age != memo->age, pair[1].age != memo->age};
    return &pair[stale[0] != stale[1] ? stale[1] : pair[1].depth < pair[0].depth];
}

// A win is stored by its distance from the entry's position, and used by that from the root.
static inline int score_moved(int score, int plies) {
    if (!score_is_decided(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

// A copy, with the score as seen `height` plies below the root; no bound if there is no entry.
static inline MemoEntry memo_probe(const Memo *memo, uint64_t key, int height) {
    MemoEntry entry = *memo_slot(memo, key);
    entry.score = (int16_t)score_moved(entry.score, -height);
    return entry.key == key ? entry : (MemoEntry){0};
}

static inline bool memo_settles(MemoEntry entry, int depth, int beta) {
    return entry.depth >= depth &&
           (entry.bound & (entry.score >= beta ? BOUND_LOWER : BOUND_UPPER));
}

static inline void memo_store(Memo *memo, MemoEntry entry, int height) {
    MemoEntry *slot = memo_slot(memo, entry.key);
    if (slot->key == entry.key) {
        if (slot->age == memo->age && slot->depth > entry.depth + 2 && entry.bound != BOUND_EXACT)
            return;
        entry.move = entry.move ? entry.move : slot->move;
    }
    entry.score = (int16_t)score_moved(entry.score, height);
    entry.age = memo->age & 63;
    *slot = entry;
    memo->stores++;
}
