// The history heuristic. Within one problem the same few moves come up in thousands of positions,
// and mostly fare alike. So the search notes how each has fared, and corrects the next estimate
// for that move: once by the move that it follows, and once whatever it follows.
#pragma once

#include "search/heuristics/numbers.h"
#include "search/query.h"

#include <string.h>

enum { MOVE_HISTORY_BITS = 15 };

// In sixteenths of a doubling.
typedef struct {
    int8_t proof, disproof;
} Correction;

typedef struct {
    bool used;
    Correction corrections[1 << MOVE_HISTORY_BITS];
} MoveHistory;

// The king's square and the move that led here.
FORCE_INLINE uint64_t last_move_key(const Position *pos, bool attacking, Move last) {
    const Square king = pos->king[attacking ? opponent(pos->turn) : pos->turn];
    return (uint64_t)attacking << 24 | (uint64_t)king << 16 | last;
}

FORCE_INLINE size_t move_pair_index(uint64_t last_move, Move move, int bits) {
    return (last_move << 16 | move) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
}

FORCE_INLINE size_t fine_index(uint64_t last_move, Move move) {
    return move_pair_index(last_move, move, MOVE_HISTORY_BITS);
}

FORCE_INLINE size_t broad_index(uint64_t last_move, Move move) {
    return fine_index(last_move | UINT16_MAX, move);
}

FORCE_INLINE void move_history_prefetch(const MoveHistory *history, uint64_t last_move, Move move) {
    if (history->used) {
        __builtin_prefetch(&history->corrections[fine_index(last_move, move)]);
        __builtin_prefetch(&history->corrections[broad_index(last_move, move)]);
    }
}

FORCE_INLINE Estimate move_history_correction(const MoveHistory *history, uint64_t last_move,
                                              Move move) {
    // In 32nds.
    enum { FINE_PROOF = 14, FINE_DISPROOF = 6, BROAD_PROOF = 6, BROAD_DISPROOF = 13 };
    if (!history->used)
        return (Estimate){0};
    const Correction fine = history->corrections[fine_index(last_move, move)];
    const Correction broad = history->corrections[broad_index(last_move, move)];
    return (Estimate){(fine.proof * FINE_PROOF + broad.proof * BROAD_PROOF) / 32,
                      (fine.disproof * FINE_DISPROOF + broad.disproof * BROAD_DISPROOF) / 32};
}

FORCE_INLINE void move_toward(Correction *correction, Correction target, int rate) {
    correction->proof =
        (int8_t)(correction->proof + ((target.proof - correction->proof) * rate + 32) / 64);
    correction->disproof = (int8_t)(correction->disproof +
                                    ((target.disproof - correction->disproof) * rate + 32) / 64);
}

// `work` is the logarithm of the nodes that the move has just taken.
FORCE_INLINE void move_history_note(MoveHistory *history, uint64_t last_move, Move move,
                                    Verdict verdict, int work) {
    // 64ths of the way to the target.
    enum { VERDICT_RATE = 27, OPEN_RATE = 4, BROAD_VERDICT_RATE = 2 };
    Correction *fine = &history->corrections[fine_index(last_move, move)];
    history->used = true;
    if (verdict == VERDICT_UNKNOWN) {
        move_toward(fine, (Correction){(int8_t)(work + work / 4), 0}, OPEN_RATE);
        return;
    }
    const Correction target = verdict == VERDICT_MATE ? (Correction){.proof = -64, .disproof = 12}
                                                      : (Correction){.proof = 21, .disproof = -64};
    move_toward(fine, target, VERDICT_RATE);
    move_toward(&history->corrections[broad_index(last_move, move)], target, BROAD_VERDICT_RATE);
}

static inline void move_history_clear(MoveHistory *history) {
    if (history->used)
        memset(history, 0, sizeof *history);
}
