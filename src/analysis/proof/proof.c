// The proof is walked depth first. A no-mate may refer to any node, as endless checking fails. A
// mate may refer only to a finished node, so it cannot go round in a circle.
#include "analysis/proof/proof.h"

#include "base/key_index.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdlib.h>

enum {
    RECALL_EFFORT = 300, // nodes to spend on getting back a mate of a known length
    INDEX_BYTES = 16,    // for each node
};

typedef struct {
    Position pos;
    int32_t node;
    int next_edge;
    bool firm; // all below must keep within the node's plies
} Visit;

typedef struct {
    Proof *proof;
    Solver *solver;
    Error *error;
    bool mate;
    size_t memory;
    KeyIndex boards; // an item for each node
    Visit *path;
    size_t depth, path_capacity;
} ProofBuilder;

static int one_less(int plies) {
    return plies == ANY_PLIES ? plies : plies - 1;
}

static int moves_of(const ProofBuilder *builder, const Position *pos, Move *moves) {
    return pos->turn == builder->proof->attacker ? legal_checks(pos, moves)
                                                 : legal_moves(pos, moves);
}

// The loser is to move.
static bool line_ends(const ProofBuilder *builder, const Position *pos, int plies) {
    Move checks[MAX_MOVES];
    if (builder->mate)
        return position_is_checkmate(pos);
    return plies < 1 || legal_checks(pos, checks) == 0;
}

// A node that implies the claim about `pos`, or NO_ITEM.
static int32_t find_cover(const ProofBuilder *builder, const Position *pos, int plies,
                          bool unfinished) {
    const Hand hand = pos->hand[builder->proof->attacker];
    int32_t id = key_index_first(&builder->boards, pos->board_key);
    for (; id != NO_ITEM; id = key_index_next(&builder->boards, id)) {
        const ProofNode *node = &builder->proof->nodes[id];
        if (builder->mate ? hand_covers(hand, node->hand) && node->plies <= plies &&
                                node->unfinished == unfinished
                          : hand_covers(node->hand, hand) && node->plies >= plies)
            break;
    }
    return id;
}

// Looks for a reply that needs no new node, which keeps the proof small and spares the solver.
static bool find_shortcut(const ProofBuilder *builder, const Position *pos, int plies,
                          ProofEdge *edge) {
    Move moves[MAX_MOVES];
    for (int i = 0, count = moves_of(builder, pos, moves); i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (line_ends(builder, &after, one_less(plies))) {
            *edge = (ProofEdge){edge->move, moves[i], NO_ITEM};
            return true;
        }
        const int32_t node = find_cover(builder, &after, one_less(plies), false);
        if (node != NO_ITEM)
            *edge = (ProofEdge){edge->move, moves[i], node};
    }
    return edge->node != NO_ITEM;
}

// The solver's word on a claim that is known to be true. Finding a lost mate again within a tight
// bound is costly, so unless the bound is firm a longer mate will do.
static bool confirm(const ProofBuilder *builder, const Position *pos, int plies, bool firm,
                    Answer *answer) {
    const Proof *proof = builder->proof;
    const bool loose = builder->mate && !firm;
    Question question = {plies, LENGTH_STRICT, loose ? RECALL_EFFORT : 0};
    *answer = solver_ask(builder->solver, pos, proof->attacker, question);
    if (answer->verdict == VERDICT_UNKNOWN && loose)
        *answer = solver_ask(builder->solver, pos, proof->attacker,
                             (Question){ANY_PLIES, LENGTH_STRICT, 0});
    if (answer->verdict == VERDICT_UNKNOWN)
        return error_set(builder->error, "a limit was hit before the proof was whole");
    if (answer->verdict != proof->verdict)
        return error_set(builder->error, "the solver contradicts itself, which is a bug, in %s",
                         sfen_of(pos, 1).text);
    if (!builder->mate && answer->plies != ANY_PLIES)
        answer->plies = plies;
    return true;
}

static bool make_room(ProofBuilder *builder, int edges) {
    Proof *proof = builder->proof;
    const size_t bytes = proof->node_count * (sizeof(ProofNode) + INDEX_BYTES) +
                         proof->edge_count * sizeof(ProofEdge) + builder->depth * sizeof(Visit);
    if (bytes > builder->memory)
        return error_set(builder->error, "the proof needs more than %zu MiB of memory",
                         builder->memory >> 20);
    return (ARRAY_RESERVE(proof->nodes, proof->node_capacity, proof->node_count + 1) &&
            ARRAY_RESERVE(proof->edges, proof->edge_capacity, proof->edge_count + edges) &&
            ARRAY_RESERVE(builder->path, builder->path_capacity, builder->depth + 1)) ||
           error_out_of_memory(builder->error);
}

static bool open_node(ProofBuilder *builder, const Position *pos, int plies, bool firm,
                      size_t edge) {
    Proof *proof = builder->proof;
    Move moves[MAX_MOVES];
    const int count = moves_of(builder, pos, moves);
    if (!make_room(builder, count))
        return false;
    if (key_index_add(&builder->boards, pos->board_key) == NO_ITEM)
        return error_out_of_memory(builder->error);
    proof->edges[edge].node = proof->node_count;
    builder->path[builder->depth++] = (Visit){*pos, proof->node_count, 0, firm};
    proof->nodes[proof->node_count++] =
        (ProofNode){pos->hand[proof->attacker], proof->edge_count, plies, (uint16_t)count, true};
    for (int i = 0; i < count; i++)
        proof->edges[proof->edge_count++] = (ProofEdge){moves[i], NO_MOVE, NO_ITEM};
    return true;
}

// Gives the edge a node for `pos`, where the loser is to move.
static bool link_edge(ProofBuilder *builder, Position pos, int plies, bool firm, size_t edge) {
    Proof *proof = builder->proof;
    Answer answer;
    if (!confirm(builder, &pos, plies, firm, &answer))
        return false;
    // The proof or disproof hand lets one node serve for many hands.
    position_share_hands(&pos, proof->attacker, answer.hand);
    const int32_t cover = find_cover(builder, &pos, answer.plies, false);
    if (cover != NO_ITEM) {
        proof->edges[edge].node = cover;
        return true;
    }
    // Longer mates have led back to a position on the path, whose own bound must now be kept to.
    const int32_t loop = builder->mate ? find_cover(builder, &pos, answer.plies, true) : NO_ITEM;
    if (loop != NO_ITEM)
        return open_node(builder, &pos, proof->nodes[loop].plies, true, edge);
    return open_node(builder, &pos, answer.plies, firm, edge);
}

// Completes the edge that led to `pos`.
static bool answer_edge(ProofBuilder *builder, Position pos, int plies, bool firm, size_t edge) {
    Proof *proof = builder->proof;
    if (position_ended_by_try(&pos) && !builder->mate)
        return true;
    if ((pos.turn == proof->attacker) != builder->mate)
        return line_ends(builder, &pos, plies) || link_edge(builder, pos, plies, firm, edge);
    if (find_shortcut(builder, &pos, plies, &proof->edges[edge]))
        return true;
    Answer answer;
    if (!confirm(builder, &pos, plies, firm, &answer))
        return false;
    proof->edges[edge].reply = answer.move;
    position_play(&pos, answer.move);
    return link_edge(builder, pos, one_less(answer.plies), firm, edge);
}

static int plies_after(const Proof *proof, const ProofEdge *edge) {
    return edge->node == NO_ITEM ? 0 : proof->nodes[edge->node].plies;
}

// A mate's bound becomes the length of its longest line.
static void finish_node(const ProofBuilder *builder, ProofNode *node) {
    const Proof *proof = builder->proof;
    node->unfinished = false;
    if (!builder->mate)
        return;
    node->plies = 0;
    for (int i = 0; i < node->edge_count; i++)
        node->plies = MAX(node->plies, 2 + plies_after(proof, &proof->edges[node->first_edge + i]));
}

static bool walk(ProofBuilder *builder) {
    Proof *proof = builder->proof;
    if (!make_room(builder, 1))
        return false;
    proof->edges[proof->edge_count++] = (ProofEdge){NO_MOVE, NO_MOVE, NO_ITEM};
    if (!answer_edge(builder, proof->pos, proof->plies, proof->plies != ANY_PLIES, 0))
        return false;
    while (builder->depth > 0) {
        Visit *visit = &builder->path[builder->depth - 1];
        ProofNode *node = &proof->nodes[visit->node];
        if (visit->next_edge == node->edge_count) {
            finish_node(builder, node);
            builder->depth--;
            continue;
        }
        const size_t edge = node->first_edge + visit->next_edge++;
        if (!answer_edge(builder, position_after(&visit->pos, proof->edges[edge].move),
                         one_less(node->plies), visit->firm, edge))
            return false;
    }
    if (builder->mate)
        proof->plies = plies_after(proof, proof->edges) + (proof->pos.turn == proof->attacker);
    return true;
}

// A book length is no bound on the strict one. It is never longer, so a no-mate carries over.
static int claimed_plies(const Goal *goal, const Solution *solution) {
    if (solution->verdict == VERDICT_NOMATE)
        return solution->within ? goal->max_plies : ANY_PLIES;
    if (goal->length == LENGTH_STRICT)
        return solution->longest;
    return goal->length == LENGTH_ANY && goal->has_max_plies ? goal->max_plies : ANY_PLIES;
}

static bool build(Proof *proof, Solver *solver, const Position *pos, Color attacker,
                  Verdict verdict, int plies, size_t memory, Error *error) {
    proof->pos = *pos;
    proof->attacker = attacker;
    proof->verdict = verdict;
    proof->plies = plies;
    proof->node_count = 0;
    proof->edge_count = 0;
    ProofBuilder builder = {proof, solver, error, verdict == VERDICT_MATE, .memory = memory};
    const bool whole = walk(&builder);
    key_index_free(&builder.boards);
    free(builder.path);
    return whole;
}

bool proof_build(Proof *proof, Solver *solver, const Position *pos, Color attacker,
                 const Goal *goal, const Solution *solution, size_t memory, Error *error) {
    return build(proof, solver, pos, attacker, solution->verdict, claimed_plies(goal, solution),
                 memory, error);
}

bool proof_build_mate(Proof *proof, Solver *solver, const Position *pos, Color attacker,
                      size_t memory, Error *error) {
    return build(proof, solver, pos, attacker, VERDICT_MATE, ANY_PLIES, memory, error);
}

bool proof_append(Proof *proof, const Proof *other) {
    if (!ARRAY_RESERVE(proof->nodes, proof->node_capacity, proof->node_count + other->node_count) ||
        !ARRAY_RESERVE(proof->edges, proof->edge_capacity, proof->edge_count + other->edge_count))
        return false;
    for (int32_t i = 0; i < other->node_count; i++) {
        proof->nodes[proof->node_count + i] = other->nodes[i];
        proof->nodes[proof->node_count + i].first_edge += proof->edge_count;
    }
    for (size_t i = 0; i < other->edge_count; i++) {
        ProofEdge edge = other->edges[i];
        edge.node += edge.node == NO_ITEM ? 0 : proof->node_count;
        proof->edges[proof->edge_count++] = edge;
    }
    proof->node_count += other->node_count;
    return true;
}

void proof_free(Proof *proof) {
    free(proof->nodes);
    free(proof->edges);
    *proof = (Proof){0};
}
