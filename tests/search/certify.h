// From an answer to its proof and through the verifier, in memory.
#pragma once

#include "base/buffer.h"
#include "rules/verify.h"
#include "search/naive.h"

ProofStatus verify_text(const char *text, Theorem *theorem, Error *error);

// Is there a valid proof of just what the solution says? Its text is added to `text` unless that is
// NULL.
bool certify(Solver *solver, const Sample *sample, const Goal *goal, const Solution *solution,
             Buffer *text, Error *error);
