// `audit --table`: a row a problem, for a spreadsheet. The first row of a file brings the names of
// the columns.
#pragma once

#include "report/audit/audit_report.h"
#include "report/request/context.h"

void audit_table_add_row(Context *context, const Problem *problem, const AuditReport *report);

// For a problem that could not be read or audited, with the context's error.
void audit_table_add_error(Context *context, const Problem *problem);
