// Trying out candidate problems. Sente attacks and moves first in all of them. Only node limits are
// used, so that what passes does not depend on the machine.
#pragma once

#include "analysis/audit/audit.h"
#include "analysis/compose/style.h"

enum { MAX_DRAFT_PLIES = 99 };

// A problem that has passed the audit.
typedef struct {
    Position pos;
    int plies;
    Move line[MAX_DRAFT_PLIES];
    Style style;
    bool is_audited; // false if it was only screened, and some moves are still open
    bool is_blemished;
    int demerits; // points of appeal that the audit's findings cost
    int appeal;   // higher is better; only differences mean anything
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

// The tempting tries (紛れ) beside the line's first move: checks with several answers, of which
// only one escapes a mate that is as quick as the line's.
int vetter_count_tries(Vetter *vetter, const Position *pos, Move key, int plies);

// Is it a sound problem, breaking no rule, of `least` to `most` plies? `draft` is set only if so.
bool vetter_accepts(Vetter *vetter, const Position *pos, int least, int most, Draft *draft);

// The same with few nodes, and giving what they leave open the benefit of the doubt. Most flaws are
// found at once, and most of an audit goes to showing that there is no other.
bool vetter_screens(Vetter *vetter, const Position *pos, int least, int most, Draft *draft);

// Takes away each piece without which the problem is as long and no less appealing.
void vetter_remove_pieces(Vetter *vetter, Draft *draft);

// Takes away idle pieces until the audit finds none. False if that cannot be made certain.
bool vetter_remove_idle(Vetter *vetter, Draft *draft);
