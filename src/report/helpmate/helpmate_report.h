// A helpmate's answer, judged against what the file states and put in words, JSON or a record.
#pragma once

#include "helpmate/helpmate.h"
#include "report/solve/solve_report.h"

typedef struct {
    const Problem *problem;
    const Options *options;
    const Helpmate *helpmate;
    Hand spare; // at the end of the first solution
    Agreement agreement;
    Status status;
    const char *outcome; // for a batch's summary
} HelpmateReport;

HelpmateReport helpmate_report_of(const Problem *problem, const Options *options,
                                  const Helpmate *helpmate);

// Is it a mate with one solution, which leaves nothing in hand?
bool helpmate_report_is_sound(const HelpmateReport *report);

// "helpmate in 5, 1 solution: sound (完全)", with no line end.
void helpmate_report_add_verdict(const HelpmateReport *report, Buffer *out);

// Whole lines on spare pieces and the stated length; often none.
void helpmate_report_add_remarks(const HelpmateReport *report, Buffer *out);

void helpmate_report_add_text(const HelpmateReport *report, Buffer *out);

// The fields from `verdict` to `seconds`, for a row that is open.
void helpmate_report_add_json(const HelpmateReport *report, Buffer *out);

// Makes `record`, which is {0} or a record, the problem with its answer. False if memory is short.
bool helpmate_report_make_record(const HelpmateReport *report, Record *record);

// Adds the solutions under the node, whose position is `pos`: the first whole, and the others as
// variations until they join it again. Returns the first one's last node.
NodeId record_add_helpmate(Record *record, NodeId node, const Position *pos,
                           const Helpmate *helpmate);
