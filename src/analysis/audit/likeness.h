// Mates that are the main line in all but a detail. VERDICT_MATE from these means "it is so".
#pragma once

#include "analysis/audit/main_line.h"

// Are the two moves of one piece, and alike but for promotion or distance?
bool moves_are_twins(const Position *pos, Move a, Move b);

// Does the line's play from `played` on also mate from `pos`, which is the line's position but for
// the place or the promotion of the attacker's pieces, or a piece less in its hand? If so, the
// moves are added to `path` until the positions are equal, and `*joined` is how many of the line's
// moves lie before that.
Verdict same_play_mates(const MainLine *line, const Desk *desk, int played, const Position *pos,
                        Path *path, int *joined);

// Does `check`, which mates, begin the line's moves from `played` on in another order? `path` ends
// with the check; it and `*joined` are then set as above.
Verdict transposition_mates(const MainLine *line, const Desk *desk, int played, Move check,
                            Path *path, int *joined);
