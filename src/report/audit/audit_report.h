// An audit, or a marked answer, in words, in JSON and as a record.
#pragma once

#include "analysis/audit/findings.h"
#include "format/notation/notation.h"

typedef struct {
    const Audit *audit;
    const Position *pos;
    Color attacker;
    int stated_plies; // what the file says, or STATED_NOTHING
    bool is_marking;
    Notation notation;
} AuditReport;

// "sound", "blemished", "unsound" or "undecided"; of an answer, "right", "wrong" or "undecided".
const char *audit_report_outcome(const AuditReport *report);

// Did the audit find another length than the file states, or a mate where it states none?
bool audit_report_contradicts_file(const AuditReport *report);

// The grade, the main line, and the findings: the gravest first, and like ones together.
void audit_report_add_text(const AuditReport *report, Buffer *out);

// The ply and one sentence for findings that are alike, with no line end.
void audit_report_add_findings(const AuditReport *report, const Finding *findings, int count,
                               Buffer *out);

// A whole line on what the file states, if the audit contradicts it.
void audit_report_add_stated(const AuditReport *report, Buffer *out);

// The fields from `verdict` to `seconds`, for a row that is open.
void audit_report_add_json(const AuditReport *report, Buffer *out);

// The problem at `node` of `source` with the main line, and each finding as a variation with a
// comment. `record` is {0} or a record. False if memory is short.
bool audit_report_make_record(const AuditReport *report, const Record *source, NodeId node,
                              Record *record);
