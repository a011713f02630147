// Checking a proof of mate or of no mate, as doc/proofs.md defines it. This is part of the rules so
// that it can use nothing of the search.
#pragma once

#include "rules/position.h"

#include <stdio.h>

#define PROOF_MAGIC "tsume-proof"
enum { PROOF_VERSION = 1, NO_BOUND = 1000000000 };

typedef enum {
    PROOF_VALID,
    PROOF_REJECTED,
    PROOF_UNREADABLE, // not a proof, a later version, a read error, or too little memory
} ProofStatus;

// What a valid proof shows.
typedef struct {
    Position pos;
    Color attacker;
    bool mate;
    int plies; // counted strictly: a mate within this many, or none within this many or NO_BOUND
    int nodes;
} Theorem;

// Unless the proof is valid, `error` has the reason and the line.
ProofStatus proof_verify(FILE *file, Theorem *theorem, Error *error);
