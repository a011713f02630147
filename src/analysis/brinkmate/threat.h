// A threat (詰めろ) and its proof, which shows without a search that most replies leave it
// standing. Wherever a position is passed, the defender is to move in it and is not in check.
#pragma once

#include "analysis/proof/proof.h"

// Starts as {0}, and may be made again.
typedef struct {
    Proof proof;
    bool has_proof;
    Hand hand; // what the attacker needs for it
    // The relevance zone. A drop outside both sets cannot change the proof.
    Bitboard touched;         // where a move ends or passes, or a line that matters runs
    Bitboard reach[GOLD + 1]; // whence that kind would take or block a check, or give one
} Threat;

// Takes the proof of a mate that the solver has just given as `answer` for the position after a
// pass. There is none if it is too large to be worth replaying, or a limit is hit.
void threat_prove(Threat *threat, Replay *replay, Solver *solver, const Position *pos,
                  const Answer *answer);

// Takes over another position's threat, if its proof holds here too.
bool threat_inherit(Threat *threat, const Threat *other, Replay *replay, const Position *pos);

// Is the reply a drop outside the zone?
static inline bool threat_ignores(const Threat *threat, Move reply) {
    return threat->has_proof && move_is_drop(reply) &&
           !bitboard_has(threat->touched | threat->reach[move_dropped(reply)], move_to(reply));
}

// Does the proof mate after the reply, which may be a pass? If not, another mate still may.
bool threat_survives(const Threat *threat, Replay *replay, const Position *pos, Move reply);

void threat_free(Threat *threat);
