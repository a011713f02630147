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

// The bytes that a proof may take.
size_t proving_memory(const Context *context);

// Hands over a proof and frees it. One that is not whole is an error, unless a `limit` cut it
// short.
Status proving_keep(Context *context, const Problem *problem, Proof *proof, bool is_whole,
                    StopReason limit, ProofSummary *summary);

// The field `proof`, if there is one.
void proving_add_json(const ProofSummary *summary, Buffer *out);
