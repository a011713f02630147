// Judging one move that came from outside.
#pragma once

#include "rules/position.h"

typedef enum {
    FAULT_NONE,
    FAULT_MALFORMED,
    FAULT_GAME_OVER,
    FAULT_NO_SUCH_PIECE,
    FAULT_NOT_IN_HAND,
    FAULT_OCCUPIED,
    FAULT_CANNOT_REACH,
    FAULT_CANNOT_PROMOTE,
    FAULT_MUST_PROMOTE,
    FAULT_BANNED_DROP_SQUARE,
    FAULT_CANNOT_PASS,
    // A move with one of the faults below can still be carried out on the board.
    FAULT_TWO_PAWNS,
    FAULT_PAWN_DROP_MATE,
    FAULT_PINNED,
    FAULT_KING_IN_CHECK,
} MoveFault;

// Accepts any 16 bits. A pass is legal only in a game that has it, for a side with no move at all.
MoveFault move_fault(const Position *pos, Move move);

// A phrase that follows "illegal move: ".
const char *move_fault_text(MoveFault fault);

static inline bool move_is_legal(const Position *pos, Move move) {
    return move_fault(pos, move) == FAULT_NONE;
}

// Would a pawn drop mate, were that not forbidden (打歩詰)?
bool position_has_pawn_drop_mate(const Position *pos);
