// The history heuristic: quiet moves that have caused cutoffs are tried earlier.
#pragma once

#include "rules/position.h"

// A piece and the square that it arrives on.
typedef int PieceTo;
enum { NO_PIECE_TO = 0, PIECE_TO_COUNT = PIECE_COUNT * MAX_SQUARES, MAX_HISTORY = 8192 };

// Starts zeroed. How well quiet moves have done, from -MAX_HISTORY to MAX_HISTORY.
typedef struct {
    int16_t butterfly[2][MOVE_PROMOTES];
    int16_t continuation[1 << 17]; // to the move before, hashed
} QuietHistory;

PieceTo piece_to_of(const Position *pos, Move move);
int quiet_history_score(const QuietHistory *quiet_history, const Position *pos, PieceTo last,
                        Move move);
void quiet_history_update(QuietHistory *quiet_history, const Position *pos, PieceTo last, Move move,
                          int bonus);
