// The order in which the search tries moves.
#pragma once

#include "play/search/quiet_history.h"

typedef struct {
    Move tt_move;
    Move killers[2]; // quiet moves that refuted the position's siblings
    PieceTo last;    // the move before
} MoveHints;

// Each item is a priority above a move, so that the greatest is the next to try.
typedef struct {
    int count, next;
    int64_t items[MAX_MOVES];
} MovePicker;

static inline bool move_is_quiet(const Position *pos, Move move) {
    return !pos->board[move_to(move)] && !move_promotes(move);
}

// The table's move, sound captures, killers, then the rest by history.
void movepick_init(MovePicker *picker, const Position *pos, const Move *moves, int count,
                   const QuietHistory *quiet_history, const MoveHints *hints);

// NO_MOVE when none is left.
Move movepick_next(MovePicker *picker);

// Drops the quiet moves that are left, but for checks from close by.
void movepick_skip_quiets(MovePicker *picker, const Position *pos);
