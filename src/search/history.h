// Within one problem the same few moves come up in thousands of positions, and mostly fare alike.
// So the search notes how far each estimate was out, and corrects the next one for those moves.
#pragma once

#include "search/searcher.h"

// A move is known by the king's square, with and without the move before it.
FORCE_INLINE Correction *correction_of(Searcher *searcher, const Frame *frame, Move move,
                                       int detail) {
    const uint64_t context = detail ? frame->context : frame->context | 0xFFFF;
    return &searcher->history[(context << 16 | move) * UINT64_C(0x9E3779B97F4A7C15) >>
                              (64 - HISTORY_BITS)];
}

FORCE_INLINE Correction history_correction(Searcher *searcher, const Frame *frame, Move move) {
    if (!searcher->has_history)
        return (Correction){0};
    const Correction *broad = correction_of(searcher, frame, move, 0);
    const Correction *fine = correction_of(searcher, frame, move, 1);
    return (Correction){
        (int8_t)((fine->proof * (int)P[27] + broad->proof * (int)P[29]) / 32),
        (int8_t)((fine->disproof * (int)P[28] + broad->disproof * (int)P[30]) / 32)};
}

FORCE_INLINE int8_t moved_toward(int8_t value, int target, int rate) {
    return (int8_t)(value + ((target - value) * rate + 32) / 64);
}

FORCE_INLINE void history_note(Searcher *searcher, const Frame *frame, Move move, const Fact *fact,
                               int effort) {
    searcher->has_history = true;
    const int proof = fact->verdict == VERDICT_MATE     ? -64
                      : fact->verdict == VERDICT_NOMATE ? (int)P[59]
                                                        : effort * (int)P[60] / 4;
    const int disproof = fact->verdict == VERDICT_MATE     ? (int)P[58]
                         : fact->verdict == VERDICT_NOMATE ? -64
                                                           : 0;
    for (int detail = 0; detail < 2; detail++) {
        Correction *correction = correction_of(searcher, frame, move, detail);
        const int rate = MIN((int)(fact->verdict == VERDICT_UNKNOWN ? P[26] : P[57]) *
                                 (detail ? 16 : (int)P[31]) / 16,
                             64);
        correction->proof = moved_toward(correction->proof, proof, rate);
        correction->disproof = moved_toward(correction->disproof, disproof, rate);
    }
}
