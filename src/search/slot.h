// How a fact is packed into a slot of the table.
#pragma once

#include "search/table.h"

// A slot's data word. Every slot has the first three fields, and then one of the two sets.
// clang-format off
enum {
    VERDICT_AT = 0, EFFORT_AT = 2, SCOPE_AT = 7,
    PAWN_MATE_AT = 15, PROOF_AT = 16, DISPROOF_AT = 32, LANDMARK_AT = 48,
    PLIES_AT = 16, MOVE_AT = 32, EXCESS_AT = 48,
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
FORCE_INLINE int slot_effort(uint64_t data) {
    return (int)(data >> EFFORT_AT & MOST_EFFORT);
}

// Pawns keep their byte; the other six kinds share three.
FORCE_INLINE uint32_t hand_packed(Hand hand) {
    return (uint32_t)(hand >> 8) | (uint32_t)(hand >> 40) << 12;
}

FORCE_INLINE Hand hand_unpacked(uint32_t packed) {
    return (Hand)(packed & 0x0F0F0FFF) << 8 | (Hand)(packed & 0xF0F0F000) << 28;
}

FORCE_INLINE Claim slot_claim(Slot slot) {
    return (Claim){.hand = hand_unpacked(slot.hand),
                   .plies = (int16_t)(slot.data >> PLIES_AT),
                   .scope = slot.data >> SCOPE_AT & 255};
}

enum { HORIZONS = 32 };

// Searches with few plies left differ a great deal.
FORCE_INLINE int horizon_of(int plies) {
    return MIN((plies + 1) / 2, HORIZONS - 2);
}

// What an unsettled slot keeps in place of a scope.
FORCE_INLINE int open_scope(const Claim *claim) {
    return HORIZONS * claim->style + horizon_of(claim->plies);
}

// Twelve bits, and how far to shift them.
FORCE_INLINE uint64_t number_packed(uint32_t number) {
    const int shift = 20 - __builtin_clz(number | 1U << 11);
    return number >> shift << 4 | (uint32_t)shift;
}

FORCE_INLINE uint32_t number_unpacked(uint64_t packed) {
    return (uint32_t)(packed >> 4 & 0xFFF) << (packed & 15);
}

FORCE_INLINE uint64_t fact_packed(const Fact *fact, int effort) {
    const uint64_t common = (uint64_t)fact->verdict << VERDICT_AT | (uint64_t)effort << EFFORT_AT |
                            (uint64_t)fact->scope << SCOPE_AT;
    if (fact->verdict == VERDICT_UNKNOWN)
        return common | (uint64_t)fact->met_pawn_mate << PAWN_MATE_AT |
               number_packed(fact->proof) << PROOF_AT |
               number_packed(fact->disproof) << DISPROOF_AT |
               (uint64_t)fact->landmark << LANDMARK_AT;
    return common | (uint64_t)(uint16_t)fact->plies << PLIES_AT | (uint64_t)fact->move << MOVE_AT |
           (uint64_t)fact->excess << EXCESS_AT;
}

FORCE_INLINE void fact_unpack_verdict(Fact *fact, Slot slot) {
    const Claim claim = slot_claim(slot);
    fact->verdict = slot_verdict(slot.data);
    fact->hand = claim.hand;
    fact->plies = claim.plies;
    fact->scope = claim.scope;
    fact->move = (Move)(slot.data >> MOVE_AT);
    fact->excess = (int)(slot.data >> EXCESS_AT & 255);
}
