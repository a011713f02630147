// Turning a verdict into a certificate that rules/verify.h can check. See doc/proofs.md.
#pragma once

#include "base/buffer.h"
#include "base/file.h"
#include "rules/replay.h"
#include "search/solver.h"

// Starts as {0}.
typedef struct {
    Position pos;
    Color attacker;
    Verdict verdict;
    bool is_brinkmate; // then `plies` run to the brinkmate
    int plies; // counted strictly: a mate within this many, or none within this many or ANY_PLIES
    ProofNode *nodes;
    ProofEdge *edges; // the first leads from `pos`, and has only a reply
    int32_t node_count;
    size_t edge_count, node_capacity, edge_capacity;
} Proof;

// Proves the verdict of `solution`, which must have one, within the solver's current job; what the
// table has lost is searched again. The proof may take `memory` bytes. On failure `error` has the
// reason, and solver_stop_reason() tells whether that was one of the job's limits.
bool proof_build(Proof *proof, Solver *solver, const Position *pos, Color attacker,
                 const Goal *goal, const Solution *solution, size_t memory, Error *error);

// The same for a mate of any length, which the solver must have found.
bool proof_build_mate(Proof *proof, Solver *solver, const Position *pos, Color attacker,
                      size_t memory, Error *error);

// Adds the other's nodes and edges after its own. False if out of memory.
bool proof_append(Proof *proof, const Proof *other);
void proof_free(Proof *proof);

static inline ProofGraph proof_graph(const Proof *proof) {
    return (ProofGraph){proof->nodes, proof->edges, proof->node_count};
}

// Adds the text to `out`. With a `file`, `out` is emptied into it as it fills, and at the end.
bool proof_write(const Proof *proof, Buffer *out, AtomicFile *file, Error *error);

// Writes the file whole, or leaves it as it was.
bool proof_save(const Proof *proof, const char *path, Error *error);
