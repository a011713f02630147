// Trying out candidate problems. Sente attacks and moves first in all of them. Only node limits are
// used, so that what passes does not depend on the machine.
#pragma once

#include "analysis/audit/audit.h"
#include "analysis/compose/line_traits.h"

enum { MAX_DRAFT_PLIES = 99 };

// A problem that has passed the audit.
typedef struct {
    Position pos;
    int plies;
    Move line[MAX_DRAFT_PLIES];
    LineTraits traits;
    int appeal; // higher is better; only differences mean anything
} Draft;

// Starts with the first four, and the rest 0.
typedef struct {
    Solver *solver;
    int nodes_per_ply;                // for a mate that is to be "soon found"
    bool (*must_stop)(void *context); // asked between trials; may be NULL
    void *context;
    Audit audit;
    Move rival;  // the check that cooked the last trial or left it open, or NO_MOVE
    bool failed; // out of memory
} Vetter;

void vetter_free(Vetter *vetter);
bool vetter_is_stopped(const Vetter *vetter);

// Is a mate within so many plies, as books count, soon found?
bool vetter_mates_within(Vetter *vetter, const Position *pos, int plies);

// Is it a sound problem, breaking no rule, of `least` to `most` plies? `draft` is set only if so.
bool vetter_accepts(Vetter *vetter, const Position *pos, int least, int most, Draft *draft);

// Takes away each piece without which the problem is as long and no less appealing.
void vetter_remove_pieces(Vetter *vetter, Draft *draft);

// Takes away idle pieces until the audit finds none. False if that cannot be made certain.
bool vetter_remove_idle(Vetter *vetter, Draft *draft);
