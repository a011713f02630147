// A bonus for repeated moves. A long work goes round the same sequence (趣向) again and again, with
// one far piece or the hand changed each time. A move that the path has played before has shown
// its worth, however wrong it looks, and the other checks beside it were tried last time round.
#pragma once

#include "search/heuristics/move_history.h"
#include "search/heuristics/parameters.h"

enum { REPEATED_MOVE_BITS = 16 };

// How often the path has each move after the same one, with the king on the same square.
typedef struct {
    uint8_t counts[1 << REPEATED_MOVE_BITS];
} RepeatedMoves;

FORCE_INLINE bool move_is_repeated(const RepeatedMoves *repeated, uint64_t last_move, Move move) {
    return repeated->counts[move_pair_index(last_move, move, REPEATED_MOVE_BITS)] != 0;
}

// Returns whether the path had the move already.
FORCE_INLINE bool repeated_moves_push(RepeatedMoves *repeated, uint64_t last_move, Move move) {
    return repeated->counts[move_pair_index(last_move, move, REPEATED_MOVE_BITS)]++ != 0;
}

FORCE_INLINE void repeated_moves_pop(RepeatedMoves *repeated, uint64_t last_move, Move move) {
    repeated->counts[move_pair_index(last_move, move, REPEATED_MOVE_BITS)]--;
}

// The weight of a move in a position where some move is repeated. It replaces the usual `weight`,
// which would otherwise be charged once for every time round.
FORCE_INLINE uint8_t repeat_weight(const RepeatWeights *weights, bool attacking, uint8_t weight,
                                   int repeated_plies, bool is_repeated) {
    enum { SEQUENCE_PLIES = 4 }; // repeated in a row, before the path counts as being in a sequence
    if (is_repeated)
        return (uint8_t)(attacking ? weights->check : weights->reply);
    if (attacking && repeated_plies >= SEQUENCE_PLIES)
        return (uint8_t)MIN(weight * weights->leaving / 16, UINT8_MAX);
    return weight;
}
