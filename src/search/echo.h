// A long work comes back to the same scene again and again, with only some far piece changed. So
// the search notes how each move fared among the pieces round the king, and starts from that next
// time.
#pragma once

#include "base/random.h"
#include "search/estimate.h"
#include "search/searcher.h"
#include "search/slot.h"
#include "search/tuning.h"

// Stands for the number of the side that has lost.
enum { ECHO_LOST = UINT8_MAX };

// The pieces near the king, the attacker's sliders, and the kinds in its hand.
FORCE_INLINE uint64_t locale_of(const Frame *frame, bool attacking) {
    const Position *pos = &frame->pos;
    const Color attacker = attacking ? pos->turn : opponent(pos->turn);
    const Bitboard near =
        position_occupied(pos) & pos->rules->at[pos->king[opponent(attacker)]].within_two;
    const uint64_t kinds = hand_with_count(hand_mask_missing(frame->claim.hand), NO_KIND, 0);
    uint64_t key = mix64(kinds + 2 * (uint64_t)open_scope(&frame->claim) + attacking);
    FOR_EACH_SQUARE (square, near | (pos->side[attacker] & position_sliders(pos)))
        key ^= pos->rules->keys[pos->board[square]][square];
    return key;
}

// The moves of one locale share a cache line.
FORCE_INLINE Echo *echo_line(const Searcher *searcher, uint64_t locale) {
    return &searcher->echoes[locale & (searcher->echo_count - ECHOES_A_LINE)];
}

// Gives the place in the line too.
FORCE_INLINE uint16_t echo_tag(uint64_t locale, Move move) {
    return (uint16_t)((locale + move) * UINT64_C(0x9E3779B97F4A7C15) >> 48);
}

FORCE_INLINE void echo_note(Searcher *searcher, uint64_t locale, Move move, const Fact *fact) {
    const uint16_t tag = echo_tag(locale, move);
    searcher->has_echoes = true;
    const int proof = fact->verdict == VERDICT_NOMATE ? ECHO_LOST : logarithm_of(fact->proof) / 2;
    const int disproof =
        fact->verdict == VERDICT_MATE ? ECHO_LOST : logarithm_of(fact->disproof) / 2;
    echo_line(searcher, locale)[tag % ECHOES_A_LINE] =
        (Echo){tag, (uint8_t)proof, (uint8_t)disproof};
}

FORCE_INLINE Estimate echo_applied(const Searcher *searcher, uint64_t locale, Move move,
                                   Estimate estimate) {
    const uint16_t tag = echo_tag(locale, move);
    const Echo echo = echo_line(searcher, locale)[tag % ECHOES_A_LINE];
    if (echo.tag != tag)
        return estimate;
    if (echo.disproof == ECHO_LOST)
        return (Estimate){estimate.proof - ECHOED_MATE_PROOF,
                          estimate.disproof + ECHOED_MATE_DISPROOF};
    if (echo.proof == ECHO_LOST)
        return (Estimate){estimate.proof + ECHOED_NOMATE_PROOF,
                          estimate.disproof - ECHOED_NOMATE_DISPROOF};
    return (Estimate){estimate.proof + (2 * echo.proof - estimate.proof) * ECHO_PROOF_PULL / 64,
                      estimate.disproof +
                          (2 * echo.disproof - estimate.disproof) * ECHO_DISPROOF_PULL / 64};
}
