// What the table knows of a claim; inline, as the search spends much of its time here.
#pragma once

#include "search/chain.h"

typedef struct {
    uint32_t least_proof, least_disproof; // implied by unsettled searches with other hands
    bool longer_mate;                     // a mate is known with this hand, but in more plies
    bool other_mate;                      // a mate is known with another hand
    bool other_nomate;
} Hints;

FORCE_INLINE void note_unsettled(Slot slot, const Claim *claim, Fact *fact, Hints *hints) {
    const Hand hand = hand_unpacked(slot.hand);
    const uint32_t proof = number_unpacked(slot.data >> PROOF_AT);
    const uint32_t disproof = number_unpacked(slot.data >> DISPROOF_AT);
    const int scope = (int)(slot.data >> SCOPE_AT & 255);
    const int wanted = open_scope(claim);
    if (hand == claim->hand && scope == wanted) {
        fact->proof = proof;
        fact->disproof = disproof;
        fact->landmark = (uint16_t)(slot.data >> LANDMARK_AT);
        fact->met_pawn_mate = slot.data >> PAWN_MATE_AT & 1;
        fact->visited = true;
    } else if (scope / HORIZONS == claim->style) {
        if (hand_covers(hand, claim->hand) && scope >= wanted)
            hints->least_proof = MAX(hints->least_proof, proof);
        else if (hand_covers(claim->hand, hand) && scope <= wanted)
            hints->least_disproof = MAX(hints->least_disproof, disproof);
    }
}

// Of several mates, the shortest is kept. Returns whether the look-up can end.
FORCE_INLINE bool note_slot(Slot slot, const Claim *claim, Fact *fact, Hints *hints) {
    const Claim known = slot_claim(slot);
    switch (slot_verdict(slot.data)) {
    case VERDICT_UNKNOWN:
        note_unsettled(slot, claim, fact, hints);
        return false;
    case VERDICT_MATE:
        if (!hand_covers(claim->hand, known.hand))
            hints->other_mate = true;
        else if (!claim_implies(&known, claim))
            hints->longer_mate = true;
        else if (fact->verdict == VERDICT_UNKNOWN ||
                 2 * known.plies + (known.scope > 0) < 2 * fact->plies + (fact->scope > 0))
            fact_unpack_verdict(fact, slot);
        return false;
    default:
        hints->other_nomate |= known.plies == ANY_PLIES;
        if (!claim_refuted_by(claim, &known))
            return false;
        fact_unpack_verdict(fact, slot);
        return true;
    }
}

// Leaves the numbers in `fact` alone if the position has not been visited.
FORCE_INLINE Hints table_look_up(const Table *table, const Claim *claim, Fact *fact) {
    Hints hints = {0};
    fact->verdict = VERDICT_UNKNOWN;
    fact->visited = false;
    fact->met_pawn_mate = false;
    if (!chain_exists(table, claim->key))
        return hints;
    for (int step = 0; step < MAX_CHAIN; step++) {
        TableLine *line = chain_line(table, claim->key, step);
        const uint16_t version = LOAD(line->version);
        const bool goes_on = LOAD(line->overflow) & chain_bit(claim->key);
        if (goes_on)
            __builtin_prefetch(chain_line(table, claim->key, step + 2));
        for (unsigned found = line_matches(line, claim->key); found; found &= found - 1) {
            Slot slot;
            if (slot_read(line, __builtin_ctz(found), version, &slot) &&
                note_slot(slot, claim, fact, &hints))
                return hints;
        }
        if (!goes_on)
            break;
    }
    return hints;
}

ONE_COPY Fact table_fact(const Table *table, const Claim *claim) {
    Fact fact = {0};
    table_look_up(table, claim, &fact);
    return fact;
}
