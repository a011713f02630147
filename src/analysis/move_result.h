// What becomes of one move, a check or a defence, with best play after it. All of it is asked
// within the solver's running job.
#pragma once

#include "search/solver.h"

// A position whose moves are in question.
typedef struct {
    Solver *solver;
    const Position *pos;
    Color attacker;
    LengthRule length; // book or strict: lengths are compared, so the first proof will not do
} MoveQuery;

enum { RESULT_MOVES = 9 };

typedef struct {
    Verdict verdict;
    Move line[RESULT_MOVES]; // the move, then the start of the mate or the defence that escapes
    int plies;               // of that whole line
    int longest;             // of a mate, against the longest defence; 0 until it is measured
    bool shortest;
    Hand spare;
} MoveResult;

// The position's own verdict and line.
void move_query_solve(const MoveQuery *query, Solution *solution);

// The verdict alone. `effort` is as in Question.
MoveResult move_result_decide(const MoveQuery *query, Move move, uint64_t effort);

// Finds the line of a mate. A limit may leave it unmeasured.
void move_result_measure(const MoveQuery *query, MoveResult *result);

// If the result's check is a 非限定 of the best line's, gives it that line in its own form, which
// the defender has a right to force even where another reply would last longer.
void move_result_follow_form(const MoveQuery *query, const Solution *best, MoveResult *result);

// Every check, or every defence, decided and measured: the best for the side to move first. The
// list needs room for MAX_MOVES, and its length is returned.
int move_results_list(const MoveQuery *query, MoveResult *results);
