// The mate solver: checks only, by df-pn over one table that is kept from question to question.
#pragma once

#include "search/length/tie_break.h" // the order in which lines prefer equal moves
#include "search/move_costs.h"
#include "search/question.h"

typedef struct Solver Solver;

// `memory` caps all that the solver uses and is taken only as needed. NULL if out of memory.
// One thread at a time may call a solver; it starts its other threads itself, on hard questions.
Solver *solver_new(size_t memory, int threads);
void solver_free(Solver *solver);

// A single-threaded solver on the same table, for a caller that runs threads of its own.
// Free it before `owner`. NULL if out of memory.
Solver *solver_share(Solver *owner);

// Empties the table, so that the next answer does not depend on earlier questions. Cheap after a
// short problem. Never needed for correctness, whatever the positions and games.
void solver_forget(Solver *solver);

// Starts a job: the clock and the node count restart, and `limits` cover all calls until the next.
void solver_begin(Solver *solver, const Limits *limits);

// What the job has used, and the limit that ended it, if one has.
Progress solver_progress(const Solver *solver);
StopReason solver_stop_reason(const Solver *solver);

// Every position below must be valid and have the defender's king. Either side may be to move; a
// defender to move must be in check.

// The verdict and a line of best play. A limit that is hit while the mate is being shortened leaves
// the best line so far, in which the defender still holds out as long as is known. Before there is
// such a line, the verdict is unknown.
void solver_solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                  Solution *solution);

// One yes-or-no question, answered at once if the table knows.
Answer solver_ask(Solver *solver, const Position *pos, Color attacker, Question question);
