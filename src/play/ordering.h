// The order in which the search tries moves, and what it learns about that.
#pragma once

#include "rules/position.h"

// A piece and the square that it arrives on.
typedef int Arrival;
enum { NO_ARRIVAL = 0, ARRIVALS = PIECE_COUNT * MAX_SQUARES, MERIT_LIMIT = 8192 };

// Starts zeroed. How well quiet moves have done, from -MERIT_LIMIT to MERIT_LIMIT.
typedef struct {
    int16_t by_move[2][MOVE_PROMOTES];
    int16_t as_reply[1 << 17]; // to the move before, hashed
} Merits;

typedef struct {
    Move first;      // the table's
    Move killers[2]; // quiet moves that refuted the position's siblings
    Arrival last;    // the move before
} Hints;

// Each item is a priority above a move, so that the greatest is the next to try.
typedef struct {
    int count, next;
    int64_t items[MAX_MOVES];
} MoveQueue;

Arrival arrival_of(const Position *pos, Move move);
int merit_of(const Merits *merits, const Position *pos, Arrival last, Move move);
void merit_add(Merits *merits, const Position *pos, Arrival last, Move move, int bonus);

static inline bool move_is_quiet(const Position *pos, Move move) {
    return !pos->board[move_to(move)] && !move_promotes(move);
}

// The table's move, sound captures, killers, then the rest by merit.
void queue_fill(MoveQueue *queue, const Position *pos, const Move *moves, int count,
                const Merits *merits, const Hints *hints);

// NO_MOVE when none is left.
Move queue_pop(MoveQueue *queue);

// Drops the quiet moves that are left, but for checks from close by.
void queue_drop_quiet(MoveQueue *queue, const Position *pos);
