#include "search/certify.h"

#include "analysis/proof/proof.h"
#include "rules/setup.h"

#include <string.h>

ProofStatus verify_text(const char *text, Theorem *theorem, Error *error) {
    FILE *file = fmemopen((void *)text, strlen(text), "r");
    const ProofStatus status = proof_verify(file, theorem, error);
    fclose(file);
    return status;
}

static bool plies_agree(const Theorem *theorem, const Goal *goal, const Solution *solution) {
    if (!theorem->mate)
        return theorem->plies == (solution->within ? goal->max_plies : NO_BOUND);
    if (solution->shortest)
        return goal->length == LENGTH_STRICT ? theorem->plies == solution->longest
                                             : theorem->plies >= solution->longest;
    return !goal->has_max_plies || goal->length == LENGTH_BOOK || theorem->plies <= goal->max_plies;
}

bool certify(Solver *solver, const Sample *sample, const Goal *goal, const Solution *solution,
             Buffer *text, Error *error) {
    Proof proof = {0};
    Buffer own = {0};
    Theorem theorem;
    text = text ? text : &own;
    const bool valid = proof_build(&proof, solver, &sample->pos, sample->attacker, goal, solution,
                                   (size_t)256 << 20, error) &&
                       proof_write(&proof, text, NULL, error) &&
                       verify_text(buffer_text(text), &theorem, error) == PROOF_VALID;
    proof_free(&proof);
    buffer_free(&own);
    if (!valid)
        return false;
    return (position_equal(&theorem.pos, &sample->pos) && theorem.pos.rules == sample->pos.rules &&
            theorem.attacker == sample->attacker &&
            theorem.mate == (solution->verdict == VERDICT_MATE) &&
            plies_agree(&theorem, goal, solution)) ||
           error_set(error, "the proof is of something else");
}
