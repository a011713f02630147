// A guess at the line that an Edo composer meant (作意).
//
// In old works a variation (変化) may be far longer than the printed line, and may even use up the
// hand. But the composer took care that the line has one way to mate, and took none over the
// variations. So each line that leaves no piece is audited, and its flaws are weighed against its
// sacrifices (捨て駒) and the plies that it gives up. 将棋図巧 No. 69 is printed in 13 plies,
// though one defence lasts 19.
#pragma once

#include "search/solver.h"

// Replaces the solution's line, which is a book line, if another is likelier. With `stated_plies`
// above 0, a line of that length is.
void guess_classical_line(Solver *solver, const Position *pos, Color attacker, int stated_plies,
                          Solution *solution);
