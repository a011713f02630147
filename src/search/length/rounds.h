// The stage after a mate is proved: how much work goes into its length, and in what order.
#pragma once

#include "search/job.h"

// Improves a solution whose `longest` is a strict bound on the mate.
void settle_length(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                   Solution *solution);
