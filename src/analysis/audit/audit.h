// Is a problem sound (完全作)? And is a submitted answer right? See doc/composing.md.
#pragma once

#include "analysis/audit/line_audit.h"

// A wrong check can be far harder to refute than the problem is to solve, so an audit that is given
// no limit ends after this many nodes.
enum { AUDIT_DEFAULT_NODES = 10000000 };

// {0} audits the solver's line on one thread, within AUDIT_DEFAULT_NODES.
typedef struct {
    GivenLine line;   // the composer's; with none, the solver's is taken
    bool classical;   // a 変長 and a 手順前後 are only blemishes
    bool idle;        // look for idle pieces
    bool first_flaw;  // stop as soon as the problem is known to be unsound
    bool exhaustive;  // no default limit
    int threads;      // as many as the solver was made with
    Limits limits;    // for the whole audit
    int stated_plies; // as in SolveRequest
} AuditRequest;

// Does the default limit apply?
bool audit_request_is_bounded_by_default(const AuditRequest *request);

// The request's limits, or the default.
Limits audit_request_limits(const AuditRequest *request);

// Both begin a job on the solver, and are false only if out of memory.
bool audit_run(Audit *audit, Solver *solver, const Position *pos, Color attacker,
               const AuditRequest *request);

// A wrong answer gets a bad-line finding. A right one that is not the main line gets the finding
// that an audit has for the move at which they part.
bool audit_mark(Audit *audit, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, GivenLine answer);

// The line that `solve` prints, within the solver's job. Sets the audit's verdict, and what is
// known of the length.
void audit_solve(Audit *audit, const BudgetedSolver *solver, const Position *pos,
                 const AuditRequest *request, Solution *solution);

// The position with the piece on `square` back in the box, which is the defender's hand if that
// holds every unused piece. False if what is left is not a position to solve.
bool position_without(const Position *pos, Color attacker, Square square, Position *without);
