// The solver's work on the session's board, for `tries`, `why`, `hint` and `practice`.
#pragma once

#include "analysis/move_result.h"
#include "cli/repl/session.h"

// A position under question, within one search.
typedef struct {
    Session *session;
    Solver *solver;
    Position pos;
    Move previous; // that led there, or NO_MOVE
    Color attacker;
} BoardSearch;

// A wrong move can take for ever to refute, and a learner should not have to know about Ctrl-C.
enum { PATIENCE_SECONDS = 20 };

// On the board. `patience` is the time limit where the user has set no limit; 0 for none. False,
// with the context's `error` set, if the board cannot be searched.
bool board_search_begin(BoardSearch *search, Session *session, double patience);

// The same after a legal move.
BoardSearch board_search_after(const BoardSearch *search, Move move);

// Counted as the session's `length` says. It lasts as long as the search does.
MoveQuery board_search_query(const BoardSearch *search);

// The verdict and the line.
void board_search_solve(const BoardSearch *search, Solution *solution);

// Why a question was left open, as limit_text() has it.
const char *board_search_stop_text(const BoardSearch *search);

// Adds "mates in 3: ...", "fails to ..." and so on, without the move itself or a line end.
void board_search_describe(const BoardSearch *search, const MoveResult *result);
