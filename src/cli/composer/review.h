// An audit in words, in JSON and as a record.
#pragma once

#include "analysis/audit/audit.h"
#include "cli/context.h"

typedef struct {
    const Problem *problem;
    const Options *options;
    const Audit *audit;
    int stated_plies; // what the file says, if the audit contradicts it; else STATED_NOTHING
} Review;

// "sound", "unsound" or "undecided"; of a marked answer, "right", "wrong" or "undecided".
const char *review_outcome(const Review *review);

void review_add_text(const Review *review, Buffer *out);

// The fields from `verdict` to `seconds`, for a row that is open.
void review_add_json(const Review *review, Buffer *out);

// The problem with the main line, and each finding as a variation with a comment. `record` is {0}
// or a record. False if memory is short.
bool review_make_record(const Review *review, Record *record);
