// The stage after a mate is proved: how much work goes into its length, and in what order.
//
// Rounds of growing effort shorten the line, and then a proof of its length is tried. Every goal
// takes the same steps and some only go on for longer, so more effort never gives a worse answer.
#pragma once

#include "search/length/oracle.h"

// A solution's `longest` while it has no line to show.
enum { NO_LINE_YET = ANY_PLIES + 1 };

// Improves the solution of a position that is strictly mate within `bound`.
void settle_length(LengthOracle *oracle, const Position *pos, Color attacker, const Goal *goal,
                   int bound, Solution *solution);
