// What findings and grades are called.
#pragma once

#include "report/audit/audit_report.h"

// As in JSON; "" for REASON_NONE and GRADE_OPEN.
const char *finding_kind_name(FindingKind kind);
const char *reason_name(Reason reason);
const char *grade_name(Grade grade);

// Is one sentence true of both findings, and one line enough to show them?
bool findings_are_alike(const Finding *a, const Finding *b);

// "Ply 5, ", to stand before what follows. Nothing for a finding about the whole problem.
void findings_add_ply(const Finding *finding, Buffer *out);

// "cook (余詰): ▲２三金 and ▲２四金 also mate", for findings that are alike. No line end.
void findings_describe(const AuditReport *report, const Finding *findings, int count, Buffer *out);

// "unsound (不完全): 2 cook, 1 detour", with no line end.
void audit_report_summarise(const AuditReport *report, Buffer *out);
