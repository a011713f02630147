// Checking a proof of mate, no mate or brinkmate, as doc/proofs.md defines it. This is part of the
// rules so that it can use nothing of the search.
#pragma once

#include "rules/theorem.h"

#include <stdio.h>

typedef enum {
    PROOF_VALID,
    PROOF_REJECTED,
    PROOF_UNREADABLE, // not a proof, a later version, a read error, or too little memory
} ProofStatus;

// Unless the proof is valid, `error` has the reason and the line.
ProofStatus proof_verify(FILE *file, Theorem *theorem, Error *error);
