// Replaying a proof of mate in a position that it was not made for (Kawano's simulation). Every
// legal defence is generated afresh, so a replay that succeeds is itself a proof.
#pragma once

#include "rules/position.h"

// A move of the losing side, the winner's reply, and the node that covers the result.
typedef struct {
    Move move, reply;
    int32_t node; // -1 where the line ends
} ProofEdge;

// A position with the losing side to move. Its board follows from the moves that lead to it.
typedef struct {
    Hand hand; // the attacker's
    size_t first_edge;
    int plies;
    uint16_t edge_count;
    bool unfinished;
    bool is_brink; // in a proof of a brinkmate, it lies before the mates by checks
} ProofNode;

typedef struct {
    const ProofNode *nodes;
    const ProofEdge *edges;
    int32_t node_count;
} ProofGraph;

typedef struct {
    Position pos;
    int32_t node;
} ReplayVisit;

// Starts as {0}, and may be used again.
typedef struct {
    ReplayVisit *visits; // the nodes that the last replay reached
    int32_t *places;     // by node: its place among the visits, if it is there
    size_t visit_count, visit_capacity, place_capacity;
    bool failed; // out of memory
} Replay;

// Does the side to move mate by the reply of `start`, and from there by the nodes?
bool replay_mates(Replay *replay, const ProofGraph *graph, const ProofEdge *start,
                  const Position *pos);
void replay_free(Replay *replay);

// The node's edge for that move, or NULL. It is looked for first at `guess`.
const ProofEdge *proof_edge_for(const ProofGraph *graph, const ProofNode *node, Move move,
                                int guess);

// Leaves `color` holding `hand`, and the other side the rest of both hands.
static inline void position_share_hands(Position *pos, Color color, Hand hand) {
    pos->hand[opponent(color)] += pos->hand[color] - hand;
    pos->hand[color] = hand;
}
