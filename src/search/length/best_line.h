// Choosing the main line (作意) among the lines of best play.
//
// A composer's line uses up the attacker's hand, so among equally long replies it takes one that
// does. In `5l1k1/7S1/9/8P/9/9/9/9/7L1 w G2r2b3g3s4n2l17p 1` both 2a3b and 2a1b lose at once, but
// only the first makes the attacker drop its gold.
#pragma once

#include "search/length/oracle.h"

// No attacking king and no unused piece, as in a book.
bool looks_composed(const Position *pos, Color attacker);

// Fills the solution's lines, lengths and ties. The line is a longest one, unless all of those
// leave a piece and one that is at most `excess` plies shorter leaves none (変長). False, with the
// solution as it was, if the oracle gave up or its guesses did not hold together.
bool find_best_line(LengthOracle *oracle, const Position *pos, int bound, int excess,
                    Solution *solution);
