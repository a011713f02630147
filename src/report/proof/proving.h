// --proof: building the proofs that `solve` and `audit` hand to the front end.
#pragma once

#include "report/request/context.h"

// For an operation's `begin` and `end`. They do nothing without --proof.
Status proving_begin(Context *context);
Status proving_end(Context *context);

typedef struct {
    bool is_whole;
    int plies; // as in Proof
    int32_t nodes;
} ProofSummary;

// Proves the solution's verdict within the solver's current job. STATUS_UNKNOWN if there is no
// verdict or a limit is hit.
Status proving_add(Context *context, const Problem *problem, const Solution *solution,
                   ProofSummary *summary);
