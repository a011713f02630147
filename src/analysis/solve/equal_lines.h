// The choice among replies that last equally long and can each end with no spare piece.
//
// Best is one against which no quickest mate leaves a piece, and then the one whose line audits
// best. A composer's line has one way to mate, and a variation that happens to be as long seldom
// has.
#pragma once

#include "search/solver.h"

// Takes any of the solution's ties that is better than the reply in its line.
void choose_among_equal_lines(Solver *solver, const Position *pos, Color attacker, LengthRule rule,
                              Solution *solution);
