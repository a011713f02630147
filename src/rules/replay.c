#include "rules/replay.h"

#include "base/buffer.h"
#include "rules/legality.h"
#include "rules/movegen.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const ProofEdge *proof_edge_for(const ProofGraph *graph, const ProofNode *node, Move move,
                                int guess) {
    const ProofEdge *edges = graph->edges + node->first_edge;
    if (guess < node->edge_count && edges[guess].move == move)
        return &edges[guess];
    for (int i = 0; i < node->edge_count; i++)
        if (edges[i].move == move)
            return &edges[i];
    return NULL;
}

// Plays the edge's check on `pos`. Each node has fewer plies than the last, so no line is endless.
static bool follow(Replay *replay, const ProofGraph *graph, const ProofEdge *edge, Position *pos,
                   int plies) {
    const Color attacker = pos->turn;
    if (edge->reply == MOVE_PASS || !move_is_legal(pos, edge->reply))
        return false;
    position_play(pos, edge->reply);
    if (!position_in_check(pos) || position_ended_by_try(pos))
        return false;
    if (edge->node < 0)
        return position_is_checkmate(pos);
    const ProofNode *node = &graph->nodes[edge->node];
    if (node->is_brink || node->plies >= plies || !hand_covers(pos->hand[attacker], node->hand))
        return false;
    const size_t place = (size_t)replay->places[edge->node];
    if (place < replay->visit_count && replay->visits[place].node == edge->node)
        return memcmp(replay->visits[place].pos.board, pos->board, sizeof pos->board) == 0;
    if (!ARRAY_RESERVE(replay->visits, replay->visit_capacity, replay->visit_count + 1)) {
        replay->failed = true;
        return false;
    }
    position_share_hands(pos, attacker, node->hand);
    replay->places[edge->node] = (int32_t)replay->visit_count;
    ReplayVisit *visit = &replay->visits[replay->visit_count++];
    position_copy(&visit->pos, pos);
    visit->node = edge->node;
    return true;
}

static bool answer_defences(Replay *replay, const ProofGraph *graph, size_t place) {
    const ProofNode *node = &graph->nodes[replay->visits[place].node];
    Move moves[MAX_MOVES];
    for (int i = 0, count = legal_moves(&replay->visits[place].pos, moves); i < count; i++) {
        const ProofEdge *edge = proof_edge_for(graph, node, moves[i], i);
        if (!edge)
            return false;
        Position after = position_after(&replay->visits[place].pos, moves[i]);
        if (!follow(replay, graph, edge, &after, node->plies))
            return false;
    }
    return true;
}

bool replay_mates(Replay *replay, const ProofGraph *graph, const ProofEdge *start,
                  const Position *pos) {
    const size_t known = replay->place_capacity;
    replay->visit_count = 0;
    if (!ARRAY_RESERVE(replay->places, replay->place_capacity, graph->node_count + 1)) {
        replay->failed = true;
        return false;
    }
    memset(replay->places + known, 0, (replay->place_capacity - known) * sizeof *replay->places);
    Position first = *pos;
    bool mates = follow(replay, graph, start, &first, INT_MAX);
    for (size_t place = 0; mates && place < replay->visit_count; place++)
        mates = answer_defences(replay, graph, place);
    return mates;
}

void replay_free(Replay *replay) {
    free(replay->visits);
    free(replay->places);
    *replay = (Replay){0};
}
