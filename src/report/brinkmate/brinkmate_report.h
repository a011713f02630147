// The answer of `brinkmate`, in words, as JSON and as a record.
#pragma once

#include "analysis/brinkmate/brinkmate.h"
#include "report/brinkmate/threat_report.h"
#include "report/solve/solve_report.h"

typedef struct {
    const Problem *problem;
    const Options *options;
    Brinkmate result;
    Replies replies;  // at the end of the line
    SolveReport mate; // where checks alone do it
    Progress used;
    StopReason limit;
    int stated; // the length that the file states, or STATED_NOTHING
    Agreement agreement;
} BrinkmateReport;

// Without a line end.
void brinkmate_add_verdict(const BrinkmateReport *report, Buffer *out);

void brinkmate_add_text(const BrinkmateReport *report, Buffer *out);
void brinkmate_add_json(const BrinkmateReport *report, Buffer *out);

// `record` is {0}. False if out of memory.
bool brinkmate_make_record(const BrinkmateReport *report, Record *record);
