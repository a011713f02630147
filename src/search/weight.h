// A move's lasting weight on the proof number below it. An estimate is forgotten once the move is
// searched; a weight stays, and multiplies along the line. It sends the search first down lines
// that spend pieces and keep the king close: they are soon settled, and they are what composers
// write.
#pragma once

#include "search/features.h"
#include "search/tuning.h"

enum { EVEN_WEIGHT = 64 };

FORCE_INLINE uint64_t weighed(uint64_t number, unsigned weight) {
    return (number * weight + EVEN_WEIGHT / 2) / EVEN_WEIGHT;
}

// A number that weighs at least `limit`.
FORCE_INLINE uint64_t unweighed(uint64_t limit, unsigned weight) {
    return (limit * EVEN_WEIGHT + weight - 1) / weight;
}

// `flights` are those after the check.
FORCE_INLINE uint8_t check_weight(const View *view, Square king, Move check, Bitboard flights) {
    const Position *pos = view->pos;
    const Square to = move_to(check);
    const bool offered = bitboard_has(view->guard | flights, to);
    const Kind dropped = move_dropped(check);
    const Kind victim = pos->board[to] & 7;
    const bool far = dropped != KNIGHT && !bitboard_has(pos->rules->at[king].around, to);
    const int as_drop = (dropped == PAWN ? PAWN_DROP_WEIGHT : DROP_WEIGHT) + far * FAR_DROP_WEIGHT +
                        offered * OFFERED_DROP_WEIGHT;
    const int as_capture =
        (victim == PAWN ? PAWN_CAPTURE_WEIGHT : CAPTURE_WEIGHT) + offered * EXCHANGE_WEIGHT;
    const int as_move = victim ? as_capture : MOVE_WEIGHT + offered * OFFERED_MOVE_WEIGHT;
    return (uint8_t)((move_is_drop(check) ? as_drop : as_move) +
                     bitboard_count(flights) * FLIGHT_WEIGHT + !flights * NO_FLIGHT_WEIGHT);
}

FORCE_INLINE uint8_t reply_weight(const Position *pos, Move reply) {
    const bool flees = move_from(reply) == pos->king[pos->turn] && !pos->board[move_to(reply)];
    return (uint8_t)(move_is_drop(reply) ? BLOCK_WEIGHT : flees ? FLEEING_WEIGHT : EVEN_WEIGHT);
}
