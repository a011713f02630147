// A first proof that is the same whatever the memory, the threads, the colour and the mirroring: a
// small search of its own finds it, on the problem turned one fixed way.
//
// Of equally quick checks a line shows the first in a fixed order, so every check before the right
// one has to be refuted, which costs more than proving the length. This proof's check leads
// that order, and in a sound problem it is the right one.
#pragma once

#include "search/length/tie_break.h"
#include "search/prover.h"

enum { CANONICAL_PROOF_BYTES = 1 << 20 };

// It takes its memory on first use, so it starts as {0}.
typedef struct {
    Prover *prover;
    Orientation orientation;
    bool is_searched;
} CanonicalProof;

// Its nodes count towards those of `job`, which is stopped if memory runs out.
void canonical_proof_search(CanonicalProof *proof, Prover *job, const Position *pos,
                            Color attacker);
void canonical_proof_destroy(CanonicalProof *proof);

// Moves the proof's check in this position, if it has one, to the front.
void canonical_check_first(const CanonicalProof *proof, const Position *pos, Move *checks,
                           int count);
