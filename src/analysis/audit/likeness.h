// Mates that are the main line in all but a detail.
#pragma once

#include "analysis/audit/main_line.h"

// The answer to a question about a line, which a limit may leave open.
typedef enum { TRUTH_UNKNOWN, TRUTH_YES, TRUTH_NO } Truth;

static inline Truth is_mate(Verdict verdict) {
    return verdict == VERDICT_UNKNOWN ? TRUTH_UNKNOWN
           : verdict == VERDICT_MATE  ? TRUTH_YES
                                      : TRUTH_NO;
}

bool position_is_symmetric(const Position *pos);

// In a position that is its own mirror image, a move and its mirror image are one move. Is this the
// one of the pair that is left out, beside the main line's move `own`?
bool move_is_mirror_image(const Position *pos, Move move, Move own);

// Are the two moves of one piece, and alike but for promotion or distance? Distance is from the
// king for a drop, and from its square for a piece that moves.
bool moves_differ_in_form(const Position *pos, Move a, Move b);

// Is `pos` the same as `own` but for the attacker's pieces? Some may be promoted or gone, from the
// board or the hand, and two may stand elsewhere.
bool positions_are_alike(const Position *pos, const Position *own, Color attacker);

// Alike with only sliders on other squares, and alike with the same pieces on the same
// squares and in hand.
bool positions_differ_in_distance(const Position *pos, const Position *own, Color attacker);
bool positions_differ_in_promotion(const Position *pos, const Position *own, Color attacker);

// The moves in `pos` that may stand for `move` in the like position `own`, the most alike first.
// They need not be legal. Returns how many, which is under MAX_SQUARES.
int move_counterparts(const Position *own, Move move, const Position *pos, Move *forms);

// Does the line's play from `played` on also mate from `pos`, which is the line's position but for
// the place or the promotion of the attacker's pieces, or a piece less in its hand? If so, the
// moves are added to `path` until the positions are equal, and `*joined` is how many of the line's
// moves lie before that.
Truth same_play_mates(const MainLine *line, const BudgetedSolver *solver, int played,
                      const Position *pos, Variation *path, int *joined);

// Does `check`, which mates, begin the line's moves from `played` on in another order? `path` ends
// with the check; it and `*joined` are then set as above.
Truth transposition_mates(const MainLine *line, const BudgetedSolver *solver, int played,
                          Move check, Variation *path, int *joined);
