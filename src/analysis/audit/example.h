// A line that shows a mate which is already proved. It need not be best play.
#pragma once

#include "analysis/budget.h"
#include "analysis/variation.h"

// Adds the mate that the question has proved. False if the table has lost part of it, and the
// effort was not enough to find that again.
bool example_follow_proof(const BudgetedSolver *solver, const Position *pos, Question question,
                          Variation *path);

enum { NO_EXAMPLE = -1 };

// Adds the book line, or the best at hand. Returns plies within which every defence falls, which
// may be ANY_PLIES; or NO_EXAMPLE.
int example_add_mate(const BudgetedSolver *solver, const Position *pos, Variation *path);
