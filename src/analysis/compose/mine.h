// Mates in the positions of a game, and problems made from them.
#pragma once

#include "analysis/compose/vetting.h"

// Did the side to move, which has a forced mate, let it go by playing `move`? Within the solver's
// current job; VERDICT_MATE means that the mate is kept.
Verdict mate_is_kept(Solver *solver, const Position *pos, Move move);

// Makes a problem of the same length from a position in which the side to move mates by `solution`:
// sente attacks, gote holds the unused pieces, and nothing idle is left. Pieces are only ever taken
// away. False if no sound problem was found that way.
bool problem_strip(Vetter *vetter, const Position *pos, const Solution *solution, Draft *problem);
