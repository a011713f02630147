// The audit of one line: every move beside it is judged. Nothing here chooses a line, so the choice
// of a main line may rest on it.
#pragma once

#include "analysis/audit/main_line.h"
#include "analysis/work_queue.h"

// Legal moves from the problem's position.
typedef struct {
    const Move *moves;
    int count;       // at most MAX_PLIES
    bool breaks_off; // an illegal move follows
} GivenLine;

// Audits the line with about `nodes` of the solver's running job, whose limits still hold. No clock
// is consulted, so on one thread the same table gives the same audit; and a finding that is not
// `undecided` has the same kind whatever the table. audit_compare() ranks the results. False only
// if out of memory.
bool audit_line(Audit *audit, Solver *solver, const Position *pos, Color attacker, GivenLine line,
                bool classical, uint64_t nodes);

// The steps of that, for audit.c:

typedef struct {
    int played;
    Move move;
    bool is_judged;
    Finding finding;
} Alternative;

// Starts with the first six, and the rest 0.
typedef struct {
    Audit *audit;
    const BudgetedSolver *solver;
    const Position *pos;
    bool classical;
    bool first_flaw; // stop as soon as the line is known to be unsound
    int threads;
    bool may_amend; // the line is the solver's, and gives way to a better one
    MainLine line;
    Alternative *alternatives; // from the end of the line to its start
    size_t capacity;
    WorkQueue queue;
    bool failed; // out of memory
} LineAudit;

void line_audit_free(LineAudit *work);

void line_audit_add(LineAudit *work, Finding finding);

// Lists the moves beside the line, none of them judged yet.
bool line_audit_begin(LineAudit *work, const Move *moves, int count);

// Judges them, or stops at a finding which shows that this is the wrong line to audit, and returns
// that: an escape, and with `may_amend`, a quicker mate or a better defence.
Finding *line_audit_judge(LineAudit *work);

// Moves the line and the findings to the audit.
void line_audit_report(LineAudit *work);

// All three, for a line that may be ill-formed. False, with a `bad-line` finding and no main line
// in the audit, if it is so bad that another must take its place.
bool line_audit_given(LineAudit *work, GivenLine given);
