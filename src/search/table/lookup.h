// What the table knows of a query; inline, as the search spends much of its time here.
#pragma once

#include "search/table/chain.h"

typedef struct {
    uint32_t least_proof, least_disproof; // implied by unsettled searches with other hands
    bool longer_mate;                     // a mate is known with this hand, but in more plies
    bool other_mate;                      // a mate is known with another hand
    bool other_nomate;
} Hints;

FORCE_INLINE void note_unsettled(Slot slot, const Query *query, Result *result, Hints *hints) {
    const Hand hand = hand_unpacked(slot.hand);
    const uint32_t proof = number_unpacked(slot.data >> PROOF_AT);
    const uint32_t disproof = number_unpacked(slot.data >> DISPROOF_AT);
    const int counting = (int)(slot.data >> COUNTING_AT & 255);
    const int wanted = numbers_tag(query);
    if (hand == query->hand && counting == wanted) {
        result->proof = proof;
        result->disproof = disproof;
        result->line_hash = (uint16_t)(slot.data >> LINE_HASH_AT);
        result->met_pawn_mate = slot.data >> PAWN_MATE_AT & 1;
        result->visited = true;
    } else if (counting / HORIZONS == query->parameter_set) {
        if (hand_covers(hand, query->hand) && counting >= wanted)
            hints->least_proof = MAX(hints->least_proof, proof);
        else if (hand_covers(query->hand, hand) && counting <= wanted)
            hints->least_disproof = MAX(hints->least_disproof, disproof);
    }
}

// Of several mates, the shortest is kept. Returns whether the look-up can end.
FORCE_INLINE bool note_slot(Slot slot, const Query *query, Result *result, Hints *hints) {
    const Query known = slot_query(slot);
    switch (slot_verdict(slot.data)) {
    case VERDICT_UNKNOWN:
        note_unsettled(slot, query, result, hints);
        return false;
    case VERDICT_MATE:
        if (!hand_covers(query->hand, known.hand))
            hints->other_mate = true;
        else if (!query_implies(&known, query))
            hints->longer_mate = true;
        else if (result->verdict == VERDICT_UNKNOWN ||
                 2 * known.plies + (known.counting > 0) <
                     2 * result->plies + (result->counting > 0))
            result_unpack_verdict(result, slot);
        return false;
    default:
        hints->other_nomate |= known.plies == ANY_PLIES;
        if (!query_refuted_by(query, &known))
            return false;
        result_unpack_verdict(result, slot);
        return true;
    }
}

// Leaves the numbers in `result` alone if the position has not been visited.
FORCE_INLINE Hints tt_look_up(const TranspositionTable *table, const Query *query, Result *result) {
    Hints hints = {0};
    result->verdict = VERDICT_UNKNOWN;
    result->visited = false;
    result->met_pawn_mate = false;
    if (!chain_exists(table, query->key))
        return hints;
    for (int step = 0; step < MAX_CHAIN; step++) {
        Bucket *bucket = chain_bucket(table, query->key, step);
        const uint16_t version = LOAD(bucket->version);
        const bool goes_on = LOAD(bucket->overflow) & chain_bit(query->key);
        if (goes_on)
            __builtin_prefetch(chain_bucket(table, query->key, step + 2));
        for (unsigned found = bucket_matches(bucket, query->key); found; found &= found - 1) {
            Slot slot;
            if (slot_read(bucket, __builtin_ctz(found), version, &slot) &&
                note_slot(slot, query, result, &hints))
                return hints;
        }
        if (!goes_on)
            break;
    }
    return hints;
}

ONE_COPY Result tt_probe(const TranspositionTable *table, const Query *query) {
    Result result = {0};
    tt_look_up(table, query, &result);
    assert(result.verdict == VERDICT_UNKNOWN || result_settles(&result, query));
    return result;
}
