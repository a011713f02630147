#include "search/length/canonical_proof.h"

#include <string.h>

enum { EFFORT = 40000 };

void canonical_proof_search(CanonicalProof *proof, Prover *job, const Position *pos,
                            Color attacker) {
    if (proof->prover)
        prover_forget(proof->prover);
    else
        proof->prover = prover_new(CANONICAL_PROOF_BYTES, 1);
    Prover *prover = proof->prover;
    if (!prover) {
        job->stop = STOP_MEMORY;
        return;
    }
    const uint64_t limit = job->limits.nodes;
    const uint64_t left = limit > 0 ? limit - MIN(prover_nodes(job), limit - 1) : 0;
    prover_begin(prover, &(Limits){.nodes = left, .stop = job->limits.stop});
    proof->orientation = orientation_of(pos, attacker);
    const Position turned = position_oriented(proof->orientation, pos);
    const Query query = query_of(&turned, SENTE, ANY_PLIES, COUNTING_STRICT);
    tt_enter(prover->table);
    prover_settle(prover, &turned, SENTE, &query, EFFORT);
    tt_leave(prover->table);
    job->searcher->nodes += prover_nodes(prover);
    proof->is_searched = true;
}

void canonical_proof_destroy(CanonicalProof *proof) {
    prover_free(proof->prover);
}

void canonical_check_first(const CanonicalProof *proof, const Position *pos, Move *checks,
                           int count) {
    if (!proof->is_searched)
        return;
    const Position turned = position_oriented(proof->orientation, pos);
    const Query query = query_of(&turned, turned.turn, ANY_PLIES, COUNTING_STRICT);
    const Result result = tt_probe(proof->prover->table, &query);
    if (result.verdict != VERDICT_MATE)
        return;
    const Move check = move_oriented(proof->orientation, pos->rules, result.move);
    for (int i = 0; i < count; i++)
        if (checks[i] == check) {
            memmove(checks + 1, checks, (size_t)i * sizeof *checks);
            checks[0] = check;
        }
}
