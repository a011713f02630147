// A brinkmate's certificate has a node for each of the defender's positions in the graph's proof.
// Its mates by checks are shared: the verifier replays them, so one serves wherever it holds.
#include "analysis/brinkmate/brinkmate.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdlib.h>
#include <string.h>

enum { RECENT_MATES = 12, RECENT_THREATS = 2 };

typedef struct {
    Position pos;
    int32_t win, node;
} Pending;

typedef struct {
    ProofEdge edges[RECENT_MATES]; // the last used first
    int count;
} RecentMates;

typedef struct {
    Proof *proof;
    BrinkSearch *search;
    size_t memory;
    Error *error;
    int32_t *nodes; // by win: its node plus 1, or 0
    Pending *pending;
    size_t pending_count, pending_capacity;
    RecentMates mates, threats;
    Proof mate;
} Certifier;

static bool replays(const Certifier *certifier, const ProofEdge *edge, const Position *pos) {
    const ProofGraph graph = proof_graph(certifier->proof);
    return replay_mates(&certifier->search->replay, &graph, edge, pos);
}

static bool add_mate(Certifier *certifier, const Position *pos, ProofEdge *edge) {
    Proof *proof = certifier->proof;
    const size_t start = proof->edge_count;
    if (!proof_build_mate(&certifier->mate, certifier->search->solver.solver, pos, pos->turn,
                          certifier->memory, certifier->error))
        return false;
    if (!proof_append(proof, &certifier->mate))
        return error_out_of_memory(certifier->error);
    *edge = proof->edges[start];
    return proof->node_count * sizeof(ProofNode) + proof->edge_count * sizeof(ProofEdge) <=
               certifier->memory ||
           error_set(certifier->error, "the proof needs more than %zu MiB of memory",
                     certifier->memory >> 20);
}

// Makes `edge` the mate by checks after `move`.
static bool find_mate(Certifier *certifier, const Position *pos, Move move, ProofEdge *edge) {
    RecentMates *recent = move == MOVE_PASS ? &certifier->threats : &certifier->mates;
    const int room = move == MOVE_PASS ? RECENT_THREATS : RECENT_MATES;
    const Position after = position_after(pos, move);
    int found = 0;
    while (found < recent->count && !replays(certifier, &recent->edges[found], &after))
        found++;
    if (found < recent->count)
        *edge = recent->edges[found];
    else if (!add_mate(certifier, &after, edge))
        return false;
    else
        found = (recent->count = MIN(recent->count + 1, room)) - 1;
    memmove(recent->edges + 1, recent->edges, (size_t)found * sizeof *edge);
    recent->edges[0] = *edge;
    edge->move = move;
    return true;
}

// Completes the edge that led to `pos`, which is won by `win`.
static bool link_win(Certifier *certifier, Position pos, int32_t win, ProofEdge *edge) {
    const BrinkGraph *graph = &certifier->search->graph;
    Proof *proof = certifier->proof;
    if (pos.turn == proof->attacker) {
        const WinLink link = graph_link(graph, win, 0);
        edge->reply = link.move;
        position_play(&pos, link.move);
        win = link.win;
    }
    if (certifier->nodes[win] == 0) {
        if (!ARRAY_RESERVE(proof->nodes, proof->node_capacity, proof->node_count + 1) ||
            !ARRAY_RESERVE(certifier->pending, certifier->pending_capacity,
                           certifier->pending_count + 1))
            return error_out_of_memory(certifier->error);
        position_share_hands(&pos, proof->attacker, graph->wins[win].hand);
        certifier->pending[certifier->pending_count++] = (Pending){pos, win, proof->node_count};
        proof->nodes[proof->node_count++] =
            (ProofNode){graph->wins[win].hand, .plies = graph->wins[win].strict, .is_brink = true};
        certifier->nodes[win] = proof->node_count;
    }
    edge->node = certifier->nodes[win] - 1;
    return true;
}

static int32_t win_after(const BrinkGraph *graph, int32_t win, Move reply) {
    for (int i = 0; i < graph->wins[win].link_count; i++)
        if (graph_link(graph, win, i).move == reply)
            return graph_link(graph, win, i).win;
    return NO_ITEM;
}

static bool fill_node(Certifier *certifier, const Pending *pending, bool has_threat) {
    Proof *proof = certifier->proof;
    ProofEdge edges[MAX_MOVES + 1];
    Move moves[MAX_MOVES];
    int count = 0;
    if (has_threat && !find_mate(certifier, &pending->pos, MOVE_PASS, &edges[count++]))
        return false;
    for (int i = 0, legal = legal_moves(&pending->pos, moves); i < legal; i++) {
        const Position after = position_after(&pending->pos, moves[i]);
        const int32_t win = win_after(&certifier->search->graph, pending->win, moves[i]);
        if (win == NO_ITEM && has_threat && replays(certifier, &edges[0], &after))
            continue;
        ProofEdge *edge = &edges[count++];
        edge->move = moves[i];
        if (!(win == NO_ITEM ? find_mate(certifier, &pending->pos, moves[i], edge)
                             : link_win(certifier, after, win, edge)))
            return false;
    }
    if (!ARRAY_RESERVE(proof->edges, proof->edge_capacity, proof->edge_count + count))
        return error_out_of_memory(certifier->error);
    proof->nodes[pending->node].first_edge = proof->edge_count;
    proof->nodes[pending->node].edge_count = (uint16_t)count;
    memcpy(proof->edges + proof->edge_count, edges, (size_t)count * sizeof *edges);
    proof->edge_count += count;
    return true;
}

static bool certify(Certifier *certifier, const BrinkPlace *root) {
    Proof *proof = certifier->proof;
    if (!root->node || !certifier->nodes || !ARRAY_RESERVE(proof->edges, proof->edge_capacity, 1))
        return error_out_of_memory(certifier->error);
    proof->plies = certifier->search->graph.wins[root->node->strict_win].strict;
    proof->edges[proof->edge_count++] = (ProofEdge){NO_MOVE, NO_MOVE, NO_ITEM};
    bool is_whole = link_win(certifier, root->pos, root->node->strict_win, proof->edges);
    while (is_whole && certifier->pending_count > 0) {
        const Pending next = certifier->pending[--certifier->pending_count];
        const bool is_excused = next.node == 0 && root->node->role == ROLE_NEEDS_NO_THREAT &&
                                root->node->mate != VERDICT_MATE;
        is_whole = search_is_spent(certifier->search)
                       ? error_set(certifier->error, "a limit was hit before the proof was whole")
                       : fill_node(certifier, &next, !position_in_check(&next.pos) && !is_excused);
    }
    return is_whole;
}

bool brinkmate_prove(Proof *proof, BrinkSearch *search, const Position *pos, size_t memory,
                     Error *error) {
    *proof = (Proof){*pos, search->solver.attacker, VERDICT_MATE, .is_brinkmate = true};
    search->until = UINT64_MAX;
    search->deadline = 0;
    const BrinkPlace root = search_root(search, pos);
    Certifier certifier = {proof, search, memory, error,
                           calloc(search->graph.win_count, sizeof(int32_t))};
    const bool is_whole = certify(&certifier, &root);
    free(certifier.nodes);
    free(certifier.pending);
    proof_free(&certifier.mate);
    return is_whole;
}
