// What the site shows of a record, an answer and an audit: the member "view" of a row. The site
// ships with its own library, so nothing else may depend on these.
#pragma once

#include "report/audit/audit_report.h"
#include "report/request/problem.h"

// The record for the board, and as KIF in UTF-8, which is how the site keeps it: whole, and with
// its start alone.
void site_add_record(const Record *record, Buffer *out);

// The position at the node as a record of its own, in KIF.
void site_add_position(Buffer *out, const char *key, const Record *record, NodeId node);

// The "view" of any search: its answer as a record, and its verdict in words, which are freed.
void site_add_answer(const Record *record, Buffer *words, Buffer *out);

// The "view" of an audit also has its findings and its whole report.
void site_add_audit(const AuditReport *report, const Problem *problem, Buffer *out);
