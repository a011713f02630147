// Where `solve --proof PATH` puts its proofs: the file PATH for one problem, or a file each in the
// directory PATH for several.
#pragma once

#include "cli/report.h"

// These make and free the context's `state`, and do nothing without --proof.
Status proof_files_begin(Context *context);
Status proof_files_end(Context *context);

typedef struct {
    bool is_whole;
    int plies; // as in Proof
    int32_t nodes;
} ProofSummary;

// Proves the report's verdict within the solver's current search. STATUS_UNKNOWN if there is no
// verdict or a limit is hit.
Status proof_files_add(Context *context, const Report *report, ProofSummary *summary);
