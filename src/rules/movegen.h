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

// Is this reply to a check a block (合駒), dropped or moved? It is unless it captures or the king
// moves.
static inline bool reply_is_block(const Position *pos, Move reply) {
    return !pos->board[move_to(reply)] && move_from(reply) != pos->king[pos->turn];
}

// In the position after `block` was taken.
FORCE_INLINE void give_back_block(Position *pos, Piece block) {
    pos->hand[opponent(pos->turn)] -= hand_of(block & 7);
    pos->hand[pos->turn] += hand_of(block & 7);
}

// Is the side to move in check with no legal move (詰み)?
bool position_is_checkmate(const Position *pos);

// Is it in check with no reply but blocks, if any? A book line may end so (無駄合).
bool position_has_only_blocks(const Position *pos);

// The number of legal move sequences of `depth` plies.
uint64_t perft(const Position *pos, int depth);
