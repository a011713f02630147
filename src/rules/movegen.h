// Legal moves, and playing them. A list needs room for MAX_MOVES; its length is returned.
#pragma once

#include "rules/position.h"

// Every legal move, each non-promotion included. A pass is never listed.
int legal_moves(const Position *pos, Move *moves);

// The legal moves that give check (王手).
int legal_checks(const Position *pos, Move *moves);

// The move must be legal, or MOVE_PASS.
void position_play(Position *pos, Move move);

static inline Position position_after(const Position *pos, Move move) {
    Position after;
    position_copy(&after, pos);
    position_play(&after, move);
    return after;
}

// The move must be legal.
bool move_gives_check(const Position *pos, Move move);

// Is the side to move in check with no legal move (詰み)?
bool position_is_checkmate(const Position *pos);

// The number of legal move sequences of `depth` plies.
uint64_t perft(const Position *pos, int depth);
