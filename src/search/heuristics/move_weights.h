// A move's lasting weight on the proof number below it. An estimate is forgotten once the move is
// searched; a weight stays, and multiplies along the line. It sends the search first down lines
// that spend pieces and keep the king close: they are soon settled, and they are what composers
// write.
#pragma once

#include "search/heuristics/features.h"
#include "search/heuristics/parameters.h"

enum { EVEN_WEIGHT = 64 };

FORCE_INLINE uint64_t weighed(uint64_t number, unsigned weight) {
    return (number * weight + EVEN_WEIGHT / 2) / EVEN_WEIGHT;
}

// A number that weighs at least `limit`.
FORCE_INLINE uint64_t unweighed(uint64_t limit, unsigned weight) {
    return (limit * EVEN_WEIGHT + weight - 1) / weight;
}

FORCE_INLINE uint8_t check_weight(const MoveWeights *weights, const View *view, Square king,
                                  Move check, CheckEffect effect) {
    const Position *pos = view->pos;
    const Square to = move_to(check);
    const bool offered = bitboard_holds(&view->guard, to) | effect.king_can_take;
    const Kind dropped = move_dropped(check);
    const Kind victim = pos->board[to] & 7;
    const bool far = dropped != KNIGHT && !bitboard_holds(&pos->rules->at[king].around, to);
    const int as_drop = (dropped == PAWN ? weights->pawn_drop : weights->drop) +
                        far * weights->far_drop + offered * weights->offered_drop;
    const int as_capture =
        (victim == PAWN ? weights->pawn_capture : weights->capture) + offered * weights->exchange;
    const int as_move = victim ? as_capture : weights->move + offered * weights->offered_move;
    return (uint8_t)((move_is_drop(check) ? as_drop : as_move) +
                     flight_count(effect) * weights->each_flight +
                     !effect.flights * weights->no_flight);
}

FORCE_INLINE uint8_t reply_weight(const MoveWeights *weights, const Position *pos, Move reply) {
    const bool flees = move_from(reply) == pos->king[pos->turn] && !pos->board[move_to(reply)];
    return (uint8_t)(move_is_drop(reply) ? weights->block : flees ? weights->fleeing : EVEN_WEIGHT);
}
