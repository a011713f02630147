// What `solve` finds out beyond the main line: the proof, the variations and the user's try.
#pragma once

#include "analysis/tree/tree.h"
#include "cli/line.h"
#include "cli/proof_files.h"

// Starts as {0}.
typedef struct {
    Line tried;
    ProofSummary proof;
    Tree tree; // of the try, if there is one
} Study;

// For a Job's `begin`; its `end` is proof_files_end().
Status study_begin(Context *context);

// Before the search, so that a slip in --try costs no time. False, with `error` set, if it has one.
bool study_read_try(Study *study, Context *context, const Problem *problem);

// Goes on with the search that made the report. The status is that of the additions alone.
Status study_make(Study *study, Context *context, const Report *report);
void study_free(Study *study);

// Each adds to what the report has written.
void study_add_text(const Study *study, const Report *report, Buffer *out);
void study_add_json(const Study *study, const Report *report, Buffer *out);
bool study_add_to_record(const Study *study, Record *record);
