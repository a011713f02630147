// Choosing the main line (作意) among the lines of best play.
#pragma once

#include "search/length/oracle.h"

// No attacking king and no unused piece, as in a book.
bool looks_composed(const Position *pos, Color attacker);

// Fills the line, both lengths and the spare pieces, unless the oracle gives up. A line that uses
// up the hand is taken even if it is `excess` plies shorter than the longest (変長).
void present_line(LengthOracle *oracle, const Position *pos, int bound, Solution *solution);

enum {
    MOST_FLAWS = 3,
    SOLE_PLIES = 9, // shorter lines are too often free of flaws by chance
};

// In a composed problem's book line, the spare pieces and the turns with a second way to mate.
int count_flaws(LengthOracle *oracle, const Position *start, const Solution *solution);

// In old works a variation can be far longer than the composer's line, and can even be mated with
// an empty hand; but it can then be mated in several ways. This replaces such a line by one that
// has a single way, if there is one.
void prefer_sole_line(LengthOracle *oracle, const Position *pos, int bound, int flaws,
                      Solution *solution);
