// A solver's answer, judged against what the file states and put in words, JSON or a record.
#pragma once

#include "report/request/context.h"

typedef enum { STATED_NOT_COMPARED, STATED_AGREES, STATED_DIFFERS, STATED_OPEN } Agreement;

typedef struct {
    const Problem *problem;
    const Options *options;
    const Solution *solution;
    Progress used;
    StopReason limit;
    Agreement agreement;
    Status status;
} SolveReport;

// Call straight after context_solve(). Also sets the context's `outcome`.
SolveReport solve_report_of(Context *context, const Problem *problem, const Solution *solution);

// Is there more to say than the verdict, and for a mate the plies of its line?
bool solve_report_has_doubt(const SolveReport *report);

// "mate in 3, proved shortest", with no line end.
void solve_report_add_verdict(const SolveReport *report, Buffer *out);

// Where an unknown verdict in the text goes on to say how long it took, or NULL.
const char *solve_report_find_timing(const char *text);

// Whole lines on 変長, spare pieces and the stated length; often none.
void solve_report_add_remarks(const SolveReport *report, Buffer *out);

// The label and the verdict, the line, and the remarks.
void solve_report_add_text(const SolveReport *report, Buffer *out);

// The fields from `verdict` to `seconds`, for a row that is open.
void solve_report_add_json(const SolveReport *report, Buffer *out);

// Makes `record`, which is {0} or a record, the problem with its headers and the line as its moves.
// False if memory is short.
bool solve_report_make_record(const SolveReport *report, Record *record);

// As JSON has it: "book".
const char *length_name(LengthRule length);
