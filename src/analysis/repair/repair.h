// Mending an unsound problem (修正): the smallest changes that keep its main line and pass the
// audit.
#pragma once

#include "analysis/audit/audit.h"
#include "analysis/repair/changes.h"

// A repair that is given no limit ends after this many nodes, and sooner once it has a proposal.
enum { REPAIR_DEFAULT_NODES = 30000000 };

enum { USUAL_PROPOSALS = 5, MAX_PROPOSALS = 100 };

typedef struct {
    Changes changes;
    Audit audit; // of the changed diagram, with the main line as it is played there
} Proposal;

// Starts as {0}.
typedef struct {
    Audit audit;                           // of the problem as it was given, up to its first flaw
    Intention given;                       // its line is empty if there is none to keep
    Proposal proposals[MAX_PROPOSALS + 1]; // fewest pieces first, then fewest blemishes
    int proposal_count;
    int tried; // diagrams in which the line can be played
    int open;  // those of them that might have been listed, and were left undecided
    Progress used;
    StopReason limit; // that left them so
} Repair;

// Looks for up to `wanted` proposals, if the request's audit finds the problem unsound. Two pieces
// are changed only if no single change is found. The limits are for the whole. Begins a job on the
// solver, and is false only if out of memory.
bool repair_run(Repair *repair, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, int wanted);
void repair_free(Repair *repair);
