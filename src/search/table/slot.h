// How a result is packed into a slot of the table.
#pragma once

#include "search/table/transposition_table.h"

// A slot's data word. Every slot has the first three fields, and then one of the two sets.
// clang-format off
enum {
    VERDICT_AT = 0, WORK_AT = 2, COUNTING_AT = 7,
    PAWN_MATE_AT = 15, PROOF_AT = 16, DISPROOF_AT = 32, LINE_HASH_AT = 48,
    PLIES_AT = 16, MOVE_AT = 32, FREE_BLOCKS_AT = 48,
};
// clang-format on

typedef struct {
    uint64_t data;
    uint32_t hand;
} Slot;

FORCE_INLINE Verdict slot_verdict(uint64_t data) {
    return (Verdict)(data >> VERDICT_AT & 3);
}

// The logarithm of the nodes spent.
FORCE_INLINE int slot_work(uint64_t data) {
    return (int)(data >> WORK_AT & MOST_WORK);
}

// Pawns keep their byte; the other six kinds share three.
FORCE_INLINE uint32_t hand_packed(Hand hand) {
    return (uint32_t)(hand >> 8) | (uint32_t)(hand >> 40) << 12;
}

FORCE_INLINE Hand hand_unpacked(uint32_t packed) {
    return (Hand)(packed & 0x0F0F0FFF) << 8 | (Hand)(packed & 0xF0F0F000) << 28;
}

FORCE_INLINE Query slot_query(Slot slot) {
    return (Query){.hand = hand_unpacked(slot.hand),
                   .plies = (int16_t)(slot.data >> PLIES_AT),
                   .counting = slot.data >> COUNTING_AT & 255};
}

enum { HORIZONS = 32 };

// Searches with few plies left differ a great deal.
FORCE_INLINE int horizon_of(int plies) {
    return MIN((plies + 1) / 2, HORIZONS - 2);
}

// Tells apart the proof numbers of one board and hand. A slot keeps it in place of the counting.
FORCE_INLINE int numbers_tag(const Query *query) {
    return HORIZONS * query->parameter_set + horizon_of(query->plies);
}

// Twelve bits, and how far to shift them.
FORCE_INLINE uint64_t number_packed(uint32_t number) {
    const int shift = 20 - __builtin_clz(number | 1U << 11);
    return number >> shift << 4 | (uint32_t)shift;
}

FORCE_INLINE uint32_t number_unpacked(uint64_t packed) {
    return (uint32_t)(packed >> 4 & 0xFFF) << (packed & 15);
}

FORCE_INLINE uint64_t result_packed(const Result *result, int work) {
    const uint64_t common = (uint64_t)result->verdict << VERDICT_AT | (uint64_t)work << WORK_AT |
                            (uint64_t)result->counting << COUNTING_AT;
    if (result->verdict == VERDICT_UNKNOWN)
        return common | (uint64_t)result->met_pawn_mate << PAWN_MATE_AT |
               number_packed(result->proof) << PROOF_AT |
               number_packed(result->disproof) << DISPROOF_AT |
               (uint64_t)result->line_hash << LINE_HASH_AT;
    return common | (uint64_t)result->needs_pawn_ban << PAWN_MATE_AT |
           (uint64_t)(uint16_t)result->plies << PLIES_AT | (uint64_t)result->move << MOVE_AT |
           (uint64_t)result->free_blocks << FREE_BLOCKS_AT;
}

FORCE_INLINE void result_unpack_verdict(Result *result, Slot slot) {
    const Query query = slot_query(slot);
    result->verdict = slot_verdict(slot.data);
    result->hand = query.hand;
    result->plies = query.plies;
    result->counting = query.counting;
    result->move = (Move)(slot.data >> MOVE_AT);
    result->needs_pawn_ban = slot.data >> PAWN_MATE_AT & 1;
    result->free_blocks = (int)(slot.data >> FREE_BLOCKS_AT & 255);
}
