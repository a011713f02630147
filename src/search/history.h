// Within one problem the same few moves come up in thousands of positions, and mostly fare alike.
// So the search notes how each has fared, and corrects the next estimate for that move.
#pragma once

#include "search/searcher.h"
#include "search/tuning.h"

// The king's square and the move that led here.
FORCE_INLINE uint64_t history_context(const Position *pos, bool attacking, Move last) {
    const Square king = pos->king[attacking ? opponent(pos->turn) : pos->turn];
    return (uint64_t)attacking << 24 | (uint64_t)king << 16 | last;
}

FORCE_INLINE size_t context_index(uint64_t context, Move move, int bits) {
    return (context << 16 | move) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
}

FORCE_INLINE Correction *correction_at(Searcher *searcher, uint64_t context, Move move) {
    return &searcher->history[context_index(context, move, HISTORY_BITS)];
}

FORCE_INLINE Correction *fine_correction(Searcher *searcher, const Frame *frame, Move move) {
    return correction_at(searcher, frame->context, move);
}

// Whatever the move before.
FORCE_INLINE Correction *broad_correction(Searcher *searcher, const Frame *frame, Move move) {
    return correction_at(searcher, frame->context | UINT16_MAX, move);
}

FORCE_INLINE Correction history_correction(Searcher *searcher, const Frame *frame, Move move) {
    if (!searcher->has_history)
        return (Correction){0};
    const Correction fine = *fine_correction(searcher, frame, move);
    const Correction broad = *broad_correction(searcher, frame, move);
    return (Correction){
        (int8_t)((fine.proof * FINE_PROOF_WEIGHT + broad.proof * BROAD_PROOF_WEIGHT) / 32),
        (int8_t)((fine.disproof * FINE_DISPROOF_WEIGHT + broad.disproof * BROAD_DISPROOF_WEIGHT) /
                 32)};
}

FORCE_INLINE void move_toward(Correction *correction, Correction target, int rate) {
    correction->proof =
        (int8_t)(correction->proof + ((target.proof - correction->proof) * rate + 32) / 64);
    correction->disproof = (int8_t)(correction->disproof +
                                    ((target.disproof - correction->disproof) * rate + 32) / 64);
}

// `effort` is the logarithm of the nodes that the move has just taken.
FORCE_INLINE void history_note(Searcher *searcher, const Frame *frame, Move move, Verdict verdict,
                               int effort) {
    Correction *fine = fine_correction(searcher, frame, move);
    searcher->has_history = true;
    if (verdict == VERDICT_UNKNOWN) {
        move_toward(fine, (Correction){(int8_t)(effort + effort / 4), 0}, OPEN_RATE);
        return;
    }
    const Correction target =
        verdict == VERDICT_MATE ? (Correction){-64, 12} : (Correction){21, -64};
    move_toward(fine, target, VERDICT_RATE);
    move_toward(broad_correction(searcher, frame, move), target, BROAD_VERDICT_RATE);
}
