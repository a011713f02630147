// What an audit is asked, for each operation that audits.
#pragma once

#include "analysis/audit/audit.h"
#include "report/request/context.h"
#include "report/request/move_sequence.h"

// The options' part of the request: all but the line and the stated length.
AuditRequest audit_request_of(const Context *context);

// False, with the reason, if the line is too long.
bool audit_takes_line(const MoveSequence *line, Error *error);

// Who has just stepped through a problem to its end means the problem, not the mate.
Problem audit_problem_meant(const Context *context, const Problem *problem);

// Gives the request what the file states, and unless --solver-line its line, which `own` then
// holds.
bool audit_request_take_line(AuditRequest *request, MoveSequence *own, Context *context,
                             const Problem *problem);
