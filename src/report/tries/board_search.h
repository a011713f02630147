// The solver's work on one board and the moves from it, for tries, hints and practice. Words go to
// the context's `out`.
#pragma once

#include "analysis/budget.h"
#include "analysis/move_result.h"
#include "report/request/context.h"

// A position under question, within one search.
typedef struct {
    Context *context;
    Solver *solver;
    Position pos;
    Move previous; // that led there, or NO_MOVE
    Color attacker;
    Budget budget; // in use only where the search was begun, and not in a copy
} BoardSearch;

// `patience` is the time limit where the options set no limit; 0 for none. False,
// with the context's `error` set, if the board cannot be searched.
bool board_search_begin(BoardSearch *search, Context *context, const Problem *problem,
                        Move previous, double patience);

// The same after a legal move.
BoardSearch board_search_after(const BoardSearch *search, Move move);

// Counted as --length says. It lasts as long as the search does.
MoveQuery board_search_query(const BoardSearch *search);

// The verdict and the line.
void board_search_solve(const BoardSearch *search, Solution *solution);

// A legal move, in the options' notation.
MoveText board_search_text(const BoardSearch *search, Move move);

// Is it the attacker's move, and no check?
bool board_search_lacks_check(const BoardSearch *search, Move move);

// Why a question was left open, as limit_text() has it.
const char *board_search_stop_text(const BoardSearch *search);

// Adds "mates in 3: ...", "fails to ..." and so on, without the move itself or a line end.
void board_search_describe(const BoardSearch *search, const MoveResult *result);
