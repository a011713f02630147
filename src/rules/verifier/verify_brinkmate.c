// A brinkmate's certificate is read whole and then walked. A `brink` node has one board, and a
// `mate` node is replayed wherever it is called for. Moves come from legal_moves() alone.
#include "base/buffer.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/replay.h"
#include "rules/sfen.h"
#include "rules/verifier/proof_reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ProofReader *reader;
    ProofNode *nodes;
    ProofEdge *edges;
    size_t edge_count, node_capacity, edge_capacity;
    int32_t node_count, mentioned;
    int32_t *places;     // by node: its place among the visits plus 1, or 0
    ReplayVisit *visits; // of brink nodes
    size_t visit_count, visit_capacity;
    Replay replay;
} Checker;

static bool lack_memory(const Checker *checker) {
    checker->reader->unreadable = true;
    return error_out_of_memory(checker->reader->error);
}

static Move move_of(const Checker *checker, const char *text) {
    return strcmp(text, "pass") == 0
               ? MOVE_PASS
               : usi_move_parse(checker->reader->theorem->pos.rules, text, strlen(text));
}

// "REPLY" or "REPLY:NODE"
static bool read_edge(Checker *checker, Move move, char *text) {
    const char *reply = proof_next_part(&text, ":");
    const ProofEdge edge = {move, move_of(checker, reply), *text ? proof_number(text) : -1};
    if (edge.reply == NO_MOVE && strcmp(reply, "-") != 0)
        return error_set(checker->reader->error, "expected a move");
    if ((*text && edge.node < 0) || edge.node > checker->mentioned)
        return error_set(checker->reader->error,
                         "nodes must be numbered in order of first mention");
    checker->mentioned += edge.node == checker->mentioned;
    if (!ARRAY_RESERVE(checker->edges, checker->edge_capacity, checker->edge_count + 1))
        return lack_memory(checker);
    checker->edges[checker->edge_count++] = edge;
    return true;
}

// "NUMBER KIND HAND PLIES MOVE:REPLY:NODE ..."
static bool read_node(Checker *checker) {
    ProofReader *reader = checker->reader;
    ProofNode node = {.first_edge = checker->edge_count};
    if (!proof_read_node_number(reader, checker->node_count))
        return false;
    const char *kind = proof_next_word(reader);
    node.is_brink = strcmp(kind, "brink") == 0;
    if (!node.is_brink && strcmp(kind, "mate") != 0)
        return error_set(reader->error, "expected %s or %s", "brink", "mate");
    if (!proof_read_hand(reader, &node.hand) || !proof_read_plies(reader, &node.plies))
        return false;
    for (char *edge = proof_next_word(reader); *edge; edge = proof_next_word(reader)) {
        const Move move = move_of(checker, proof_next_part(&edge, ":"));
        if (move == NO_MOVE || node.edge_count++ > MAX_MOVES)
            return error_set(reader->error, "expected a move");
        if (!read_edge(checker, move, edge))
            return false;
    }
    if (!ARRAY_RESERVE(checker->nodes, checker->node_capacity, checker->node_count + 1))
        return lack_memory(checker);
    checker->nodes[checker->node_count++] = node;
    return true;
}

static ProofGraph graph_of(const Checker *checker) {
    return (ProofGraph){checker->nodes, checker->edges, checker->node_count};
}

#define REJECT(checker, format, pos)                                                               \
    error_set((checker)->reader->error, format, sfen_of(pos, 1).text)

// The defender is to move, and the attacker has `plies` left.
static bool enter_node(Checker *checker, Position pos, int plies, int32_t id) {
    const ProofNode *node = &checker->nodes[id];
    const Color attacker = opponent(pos.turn);
    const int32_t place = checker->places[id];
    if (position_ended_by_try(&pos))
        return REJECT(checker, N_("a try has ended the game in %s"), &pos);
    if (node->plies > plies || !hand_covers(pos.hand[attacker], node->hand) ||
        (place && memcmp(checker->visits[place - 1].pos.board, pos.board, sizeof pos.board) != 0))
        return error_set(checker->reader->error, "node %d does not cover %s", id,
                         sfen_of(&pos, 1).text);
    if (place)
        return true;
    if (!ARRAY_RESERVE(checker->visits, checker->visit_capacity, checker->visit_count + 1))
        return lack_memory(checker);
    position_share_hands(&pos, attacker, node->hand);
    checker->visits[checker->visit_count++] = (ReplayVisit){pos, id};
    checker->places[id] = (int32_t)checker->visit_count;
    return true;
}

static bool check_mate(Checker *checker, const Position *pos, const ProofEdge *edge) {
    const ProofGraph graph = graph_of(checker);
    if (replay_mates(&checker->replay, &graph, edge, pos))
        return true;
    return checker->replay.failed ? lack_memory(checker)
                                  : REJECT(checker, N_("the checks given do not mate in %s"), pos);
}

static bool leads_to_brink(const Checker *checker, const ProofEdge *edge) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it misses that error_set() is false
    return edge->node >= 0 && checker->nodes[edge->node].is_brink;
}

// The attacker is to move.
static bool check_attack(Checker *checker, const Position *pos, int plies, const ProofEdge *edge) {
    const ProofGraph graph = graph_of(checker);
    if (!leads_to_brink(checker, edge))
        return check_mate(checker, pos, edge);
    if (edge->reply == MOVE_PASS || !move_is_legal(pos, edge->reply))
        return REJECT(checker, N_("the reply is not a legal move in %s"), pos);
    const Position after = position_after(pos, edge->reply);
    if (!position_in_check(&after) &&
        !proof_edge_for(&graph, &checker->nodes[edge->node], MOVE_PASS, 0))
        return REJECT(checker, N_("there is neither a check nor a threat in %s"), &after);
    return enter_node(checker, after, plies - 1, edge->node);
}

static bool check_node(Checker *checker, ReplayVisit visit) {
    const ProofGraph graph = graph_of(checker);
    const ProofNode *node = &checker->nodes[visit.node];
    const ProofEdge *threat =
        position_in_check(&visit.pos) ? NULL : proof_edge_for(&graph, node, MOVE_PASS, 0);
    Move moves[MAX_MOVES];
    const int count = legal_moves(&visit.pos, moves);
    if (threat) {
        const Position passed = position_after(&visit.pos, MOVE_PASS);
        if (!check_mate(checker, &passed, threat))
            return false;
    } else if (count == 0 && !position_in_check(&visit.pos)) {
        return REJECT(checker, N_("there is neither a check nor a threat in %s"), &visit.pos);
    }
    for (int i = 0; i < count; i++) {
        const ProofEdge *listed = proof_edge_for(&graph, node, moves[i], 0);
        if (!listed && !threat)
            return error_set(checker->reader->error, "%s is not answered in %s",
                             usi_move(visit.pos.rules, moves[i]).text, sfen_of(&visit.pos, 1).text);
        const Position after = position_after(&visit.pos, moves[i]);
        if (!check_attack(checker, &after, node->plies - 1, listed ? listed : threat))
            return false;
    }
    return true;
}

static bool check_all(Checker *checker) {
    ProofReader *reader = checker->reader;
    Theorem *theorem = reader->theorem;
    if (!proof_read_key(reader, "start") || !read_edge(checker, NO_MOVE, proof_next_word(reader)))
        return false;
    const long start_line = reader->line;
    while (checker->node_count < checker->mentioned)
        if (!read_node(checker))
            return false;
    if (!proof_read_end(reader))
        return false;
    theorem->nodes = checker->node_count;
    checker->places = calloc((size_t)checker->node_count + 1, sizeof *checker->places);
    if (!checker->places)
        return lack_memory(checker);
    reader->line = start_line;
    const ProofEdge *start = checker->edges;
    const bool is_attacking = theorem->pos.turn == theorem->attacker;
    if (!leads_to_brink(checker, start) || (!is_attacking && start->reply != NO_MOVE))
        return error_set(reader->error, "expected node %d", 0);
    bool is_valid = is_attacking ? check_attack(checker, &theorem->pos, theorem->plies, start)
                                 : enter_node(checker, theorem->pos, theorem->plies, start->node);
    for (size_t place = 0; is_valid && place < checker->visit_count; place++) {
        reader->line = start_line + 1 + checker->visits[place].node;
        is_valid = check_node(checker, checker->visits[place]);
    }
    return is_valid;
}

bool proof_check_brinkmate(ProofReader *reader) {
    Checker checker = {reader};
    const bool is_valid = check_all(&checker);
    free(checker.nodes);
    free(checker.edges);
    free(checker.places);
    free(checker.visits);
    replay_free(&checker.replay);
    return is_valid;
}
