// Best play from a position that is a mate: how long it takes, and whether it leaves a piece in
// hand (駒余り). This is what 変長, 変同 and "a better defence" mean, wherever they are reported.
// Lengths are those of books, and every answer is proved.
#pragma once

#include "analysis/budget.h"
#include "analysis/variation.h"

typedef enum { SPARE_UNKNOWN, SPARE_PIECE, SPARE_NONE } Spare;

enum { UNKNOWN_PLIES = -1 };

// The length, or UNKNOWN_PLIES. The caller knows that it is at least `least`, which has the parity
// of the side to move.
int best_play_length(const BudgetedSolver *solver, const Position *pos, int least);

// VERDICT_MATE if the reply is a block that the attacker can take, give back, and mate within
// `plies` (無駄合).
Verdict block_is_futile(const BudgetedSolver *solver, const Position *pos, Move reply, int plies);

// Does one of the quickest mates leave a piece? `plies` is the position's length. The attacker may
// take any quickest check, and the defender any longest reply, so it is SPARE_NONE only if the
// defender can make every quickest mate use the whole hand. Unless the answer is unknown, a line
// that shows it is added to `line`, which may be NULL.
Spare best_play_spare(const BudgetedSolver *solver, const Position *pos, int plies,
                      Variation *line);
