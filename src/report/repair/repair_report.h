// A repair in words, in JSON and as a record.
#pragma once

#include "analysis/repair/repair.h"
#include "report/request/problem.h"

typedef struct {
    const Repair *repair;
    const Problem *problem;
    bool line_is_given; // else it is the solver's
    Notation notation;
} RepairReport;

typedef enum {
    REPAIR_NOT_NEEDED,
    REPAIR_FOUND,
    REPAIR_NOT_FOUND,
    REPAIR_UNDECIDED, // whether one is needed, or whether there is one
} RepairOutcome;

RepairOutcome repair_outcome(const Repair *repair);

// As in JSON: "repaired".
const char *repair_outcome_name(RepairOutcome outcome);

// The outcome, the flaw, the line that is kept, and each proposal with its SFEN.
void repair_report_add_text(const RepairReport *report, Buffer *out);

// The fields from `outcome` to `seconds`, for a row that is open.
void repair_report_add_json(const RepairReport *report, Buffer *out);

// The first proposal's audit, or else the problem's, with the outcome and every proposal in a
// comment. `record` is {0}. False if memory is short.
bool repair_report_make_record(const RepairReport *report, Record *record);
