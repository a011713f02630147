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
} PlayTtEntry;

// A key has two entries to choose from.
typedef struct {
    PlayTtEntry *entries;
    size_t mask, capacity;
    size_t stores; // in this search
    unsigned age;
} PlayTt;

// The table starts small, since a short search cannot pay for touching a large one.
bool play_tt_init(PlayTt *tt, size_t memory);
void play_tt_free(PlayTt *tt);
void play_tt_clear(PlayTt *tt);

// Makes room for a search some times longer than this one has been, if the cap allows.
void play_tt_grow(PlayTt *tt);

static inline void play_tt_next_search(PlayTt *tt) {
    tt->age = (tt->age + 1) & 63;
    tt->stores = 0;
}

// The entry with this key, or else the one to replace.
static inline PlayTtEntry *play_tt_slot(const PlayTt *tt, uint64_t key) {
    PlayTtEntry *pair = &tt->entries[key & tt->mask & ~(size_t)1];
    if (pair[0].key == key || pair[1].key == key)
        return &pair[pair[1].key == key];
    const bool stale[2] = {pair[0].age != tt->age, pair[1].age != tt->age};
    return &pair[stale[0] != stale[1] ? stale[1] : pair[1].depth < pair[0].depth];
}

// A win is stored by its distance from the entry's position, and used by that from the root.
static inline int score_adjusted_by_ply(int score, int plies) {
    if (!score_is_decided(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

// A copy, with the score as seen `ply` plies below the root; no bound if there is no entry.
static inline PlayTtEntry play_tt_probe(const PlayTt *tt, uint64_t key, int ply) {
    PlayTtEntry entry = *play_tt_slot(tt, key);
    entry.score = (int16_t)score_adjusted_by_ply(entry.score, -ply);
    return entry.key == key ? entry : (PlayTtEntry){0};
}

static inline bool play_tt_cuts_off(PlayTtEntry entry, int depth, int beta) {
    return entry.depth >= depth &&
           (entry.bound & (entry.score >= beta ? BOUND_LOWER : BOUND_UPPER));
}

static inline void play_tt_store(PlayTt *tt, PlayTtEntry entry, int ply) {
    PlayTtEntry *slot = play_tt_slot(tt, entry.key);
    if (slot->key == entry.key) {
        if (slot->age == tt->age && slot->depth > entry.depth + 2 && entry.bound != BOUND_EXACT)
            return;
        entry.move = entry.move ? entry.move : slot->move;
    }
    entry.score = (int16_t)score_adjusted_by_ply(entry.score, ply);
    entry.age = tt->age & 63;
    *slot = entry;
    tt->stores++;
}
