// A solver's answer, judged against what the file states and put in words, JSON or a record.
#pragma once

#include "cli/context.h"

typedef enum { STATED_NOT_COMPARED, STATED_AGREES, STATED_DIFFERS, STATED_OPEN } Agreement;

typedef struct {
    const Problem *problem;
    const Options *options;
    const Solution *solution;
    Progress used;
    StopReason limit;
    Agreement agreement;
    Status status;
} Report;

// Call straight after context_solve(). Also sets the context's `outcome`.
Report report_of(Context *context, const Problem *problem, const Solution *solution);

// Is there more to say than the verdict, and for a mate the plies of its line?
bool report_has_doubt(const Report *report);

// "mate in 3, proved shortest", with no line end.
void report_add_verdict(const Report *report, Buffer *out);

// Whole lines on 変長, spare pieces and the stated length; often none.
void report_add_remarks(const Report *report, Buffer *out);

// The label and the verdict, the line, and the remarks.
void report_add_text(const Report *report, Buffer *out);

// The fields from `verdict` to `seconds`, for a row that is open.
void report_add_json(const Report *report, Buffer *out);

// Makes `record`, which is {0} or a record, the problem with its headers and the line as its moves.
// False if memory is short.
bool report_make_record(const Report *report, Record *record);

// As JSON has it: "book".
const char *length_name(LengthRule length);
