#include "report/proof/proving.h"

#include "analysis/proof/proof.h"
#include "base/resources.h"
#include "format/text/json.h"

// A proof must come out whole even where --memory leaves only a tiny table.
#define LEAST_PROOF_MEMORY (256 * MIB)

Status proving_begin(Context *context) {
    const FrontEnd *front_end = context->front_end;
    return context->options->proof && front_end->begin_proofs ? front_end->begin_proofs(context)
                                                              : STATUS_OK;
}

Status proving_end(Context *context) {
    const FrontEnd *front_end = context->front_end;
    return context->options->proof && front_end->end_proofs ? front_end->end_proofs(context)
                                                            : STATUS_OK;
}

size_t proving_memory(const Context *context) {
    return MAX(context->memory, LEAST_PROOF_MEMORY);
}

Status proving_keep(Context *context, const Problem *problem, Proof *proof, bool is_whole,
                    StopReason limit, ProofSummary *summary) {
    *summary = (ProofSummary){is_whole, proof->plies, proof->node_count};
    Status status = is_whole ? STATUS_OK : limit == STOP_NONE ? STATUS_ERROR : STATUS_UNKNOWN;
    if (status == STATUS_UNKNOWN)
        context_note(context, problem, "no proof is written: %s", limit_text(limit));
    if (!context->front_end->keep_proof(context, problem, is_whole ? proof : NULL))
        status = STATUS_ERROR;
    proof_free(proof);
    return status;
}

Status proving_add(Context *context, const Problem *problem, const Solution *solution,
                   ProofSummary *summary) {
    const bool has_verdict = solution->verdict != VERDICT_UNKNOWN;
    Proof proof = {0};
    const bool is_whole =
        has_verdict &&
        proof_build(&proof, context->solver, &problem->pos, problem->attacker,
                    &context->options->goal, solution, proving_memory(context), &context->error);
    const StopReason limit = solver_stop_reason(context->solver);
    return proving_keep(context, problem, &proof, is_whole,
                        has_verdict || limit ? limit : STOP_DEPTH, summary);
}

void proving_add_json(const ProofSummary *summary, Buffer *out) {
    if (!summary->is_whole)
        return;
    json_open(out, "proof", '{');
    json_add_integer(out, "nodes", summary->nodes);
    if (summary->plies != ANY_PLIES)
        json_add_integer(out, "within", summary->plies);
    json_close(out, '}');
}
