// A long work comes back to the same scene again and again, with only some far piece changed. So
// the search notes how each move fared in a pattern of pieces round the king, and starts from that
// next time.
#pragma once

#include "base/random.h"
#include "rules/attacks.h"
#include "search/heuristics/numbers.h"
#include "search/table/slot.h"

#include <string.h>

// The numbers are logarithms, in eighths of a doubling.
typedef struct {
    uint16_t tag;
    uint8_t proof, disproof;
} PatternEntry;

typedef struct {
    PatternEntry *entries;
    size_t count; // a power of two
    bool used;
} PatternHistory;

enum {
    ENTRIES_A_PATTERN = 16,   // a cache line
    PATTERN_LOST = UINT8_MAX, // stands for the number of the side that has lost
};

// The pieces near the king, the attacker's sliders, and the kinds in its hand.
FORCE_INLINE uint64_t pattern_key(const Position *pos, const Query *query, bool attacking) {
    const Color attacker = attacking ? pos->turn : opponent(pos->turn);
    const Bitboard near =
        position_occupied(pos) & pos->rules->at[pos->king[opponent(attacker)]].within_two;
    const uint64_t kinds = hand_with_count(hand_mask_missing(query->hand), NO_KIND, 0);
    uint64_t key = mix64(kinds + 2 * (uint64_t)numbers_tag(query) + attacking);
    FOR_EACH_SQUARE (square, near | (pos->side[attacker] & position_sliders(pos)))
        key ^= pos->rules->keys[pos->board[square]][square];
    return key;
}

FORCE_INLINE PatternEntry *pattern_entries(const PatternHistory *history, uint64_t pattern) {
    return &history->entries[pattern & (history->count - ENTRIES_A_PATTERN)];
}

// Gives the place among the pattern's entries too.
FORCE_INLINE uint16_t pattern_tag(uint64_t pattern, Move move) {
    return (uint16_t)((pattern + move) * UINT64_C(0x9E3779B97F4A7C15) >> 48);
}

FORCE_INLINE void pattern_history_note(PatternHistory *history, uint64_t pattern, Move move,
                                       const Result *result) {
    const uint16_t tag = pattern_tag(pattern, move);
    const int proof =
        result->verdict == VERDICT_NOMATE ? PATTERN_LOST : logarithm_of(result->proof) / 2;
    const int disproof =
        result->verdict == VERDICT_MATE ? PATTERN_LOST : logarithm_of(result->disproof) / 2;
    history->used = true;
    pattern_entries(history, pattern)[tag % ENTRIES_A_PATTERN] =
        (PatternEntry){tag, (uint8_t)proof, (uint8_t)disproof};
}

FORCE_INLINE Estimate pattern_history_applied(const PatternHistory *history, uint64_t pattern,
                                              Move move, Estimate estimate) {
    static const Estimate AFTER_MATE = {.proof = -50, .disproof = 29};
    static const Estimate AFTER_NOMATE = {.proof = 14, .disproof = -53};
    enum { PULL = 19 }; // 64ths of the way to the numbers that the move last had
    const uint16_t tag = pattern_tag(pattern, move);
    const PatternEntry entry = pattern_entries(history, pattern)[tag % ENTRIES_A_PATTERN];
    if (entry.tag != tag)
        return estimate;
    Estimate change = {(2 * entry.proof - estimate.proof) * PULL / 64,
                       (2 * entry.disproof - estimate.disproof) * PULL / 64};
    if (entry.disproof == PATTERN_LOST)
        change = AFTER_MATE;
    else if (entry.proof == PATTERN_LOST)
        change = AFTER_NOMATE;
    return (Estimate){estimate.proof + change.proof, estimate.disproof + change.disproof};
}

static inline void pattern_history_clear(PatternHistory *history) {
    if (history->used)
        memset(history->entries, 0, history->count * sizeof *history->entries);
    history->used = false;
}
