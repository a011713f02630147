// A node is a position with the losing side to move. It lists all of that side's moves, each with
// the winner's reply and the node that covers the result. Moves come from legal_moves() alone.
#include "rules/verify.h"

#include "base/buffer.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "rules/verifier/proof_reader.h"

#include <stdlib.h>
#include <string.h>

// Until a node's own line is read, `hand` and `plies` are what the moves that lead to it need.
typedef struct {
    Hand hand; // the attacker's
    int plies;
    Piece board[MAX_SQUARES];
} ClaimedNode;

typedef struct {
    ProofReader *reader;
    Theorem *theorem;
    Error *error;
    ClaimedNode *nodes; // all that have been mentioned; the first `theorem->nodes` have been read
    size_t node_capacity;
    int node_count;
    Color loser;
    Hand material;
} Checker;

// The legal moves; of the attacker's, only those that leave the defender in check.
static int allowed_moves(const Checker *checker, const Position *pos, Move *moves) {
    int kept = 0;
    for (int i = 0, count = legal_moves(pos, moves); i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (pos->turn != checker->theorem->attacker || position_in_check(&after))
            moves[kept++] = moves[i];
    }
    return kept;
}

// The index of the move that the text spells, or `count`.
static int find_move(const Position *pos, const Move *moves, int count, const char *text) {
    const Move move = usi_move_parse(pos->rules, text, strlen(text));
    int index = 0;
    while (index < count && moves[index] != move)
        index++;
    return index;
}

static int one_less(int plies) {
    return plies == NO_BOUND ? plies : plies - 1;
}

// A mate stands with more in hand and more time; a no-mate with less of both.
static bool implies(const Checker *checker, const ClaimedNode *known, const ClaimedNode *wanted) {
    if (checker->theorem->mate)
        return hand_covers(wanted->hand, known->hand) && wanted->plies >= known->plies;
    return hand_covers(known->hand, wanted->hand) && known->plies >= wanted->plies;
}

static bool check_link(Checker *checker, const Position *pos, int plies, int id) {
    ClaimedNode wanted = {.hand = pos->hand[checker->theorem->attacker], .plies = plies};
    memcpy(wanted.board, pos->board, sizeof wanted.board);
    if (id < 0 || id > checker->node_count)
        return error_set(checker->error, "nodes must be numbered in order of first mention");
    if (id == checker->node_count) {
        checker->reader->unreadable =
            !ARRAY_RESERVE(checker->nodes, checker->node_capacity, id + 1);
        if (checker->reader->unreadable)
            return error_out_of_memory(checker->error);
        checker->nodes[checker->node_count++] = wanted;
    }
    ClaimedNode *node = &checker->nodes[id];
    if (memcmp(node->board, wanted.board, sizeof wanted.board) != 0)
        return error_set(checker->error, "node %d does not have the board of %s", id,
                         sfen_of(pos, 1).text);
    if (id < checker->theorem->nodes)
        return implies(checker, node, &wanted) ||
               error_set(checker->error, "node %d does not cover %s", id, sfen_of(pos, 1).text);
    const bool mate = checker->theorem->mate;
    node->hand = mate ? hand_min(node->hand, wanted.hand) : hand_max(node->hand, wanted.hand);
    node->plies = mate ? MIN(node->plies, plies) : MAX(node->plies, plies);
    return true;
}

// With no node to go on to, the loser must have no move, or the attacker no time.
static bool check_end(Checker *checker, const Position *pos, int plies) {
    Move moves[MAX_MOVES];
    const bool mate = checker->theorem->mate;
    return (!mate && plies < 1) || allowed_moves(checker, pos, moves) == 0 ||
           error_set(checker->error,
                     mate ? N_("the line stops, but there is a defence in %s")
                          : N_("the line stops, but there is a check in %s"),
                     sfen_of(pos, 1).text);
}

// "REPLY" or "REPLY:NODE". The reply is "-" where the winner does not move.
static bool check_reply(Checker *checker, Position pos, int plies, char *text) {
    const char *reply = proof_next_part(&text, ":");
    if (pos.turn != checker->loser && !position_ended_by_try(&pos)) {
        Move moves[MAX_MOVES];
        const int count = allowed_moves(checker, &pos, moves);
        const int index = find_move(&pos, moves, count, reply);
        if (index == count)
            return error_set(checker->error,
                             checker->theorem->mate ? N_("the reply is not a legal check in %s")
                                                    : N_("the reply is not a legal move in %s"),
                             sfen_of(&pos, 1).text);
        position_play(&pos, moves[index]);
        plies = one_less(plies);
    } else if (strcmp(reply, "-") != 0) {
        return error_set(checker->error, "there can be no reply in %s", sfen_of(&pos, 1).text);
    }
    if (position_ended_by_try(&pos))
        return (!checker->theorem->mate && !*text) ||
               error_set(checker->error, "a try has ended the game in %s", sfen_of(&pos, 1).text);
    if (checker->theorem->mate && plies < 0)
        return error_set(checker->error, "the mate takes longer than stated");
    return *text ? check_link(checker, &pos, plies, proof_number(text))
                 : check_end(checker, &pos, plies);
}

// The node's board and hand, with all else that is off the board in the defender's hand.
static bool set_up(Checker *checker, const ClaimedNode *node, Position *pos) {
    const Color attacker = checker->theorem->attacker;
    *pos = position_empty(checker->theorem->pos.rules);
    for (Square square = 0; square < pos->rules->squares; square++)
        if (node->board[square])
            position_put(pos, square, node->board[square]);
    const Hand off_board = checker->material - position_material(pos);
    if (!hand_covers(off_board, node->hand))
        return error_set(checker->error, "the hand has more pieces than there are");
    pos->hand[attacker] = node->hand;
    pos->hand[opponent(attacker)] = off_board - node->hand;
    pos->turn = checker->loser;
    position_refresh(pos);
    return true;
}

// "HAND PLIES MOVE:REPLY:NODE ..."
static bool check_node(Checker *checker, int id) {
    ClaimedNode node = checker->nodes[id];
    Position pos;
    if (!proof_read_hand(checker->reader, &node.hand) ||
        !proof_read_plies(checker->reader, &node.plies) || !set_up(checker, &node, &pos))
        return false;
    if (!implies(checker, &node, &checker->nodes[id]))
        return error_set(checker->error, "node %d does not cover the moves that lead to it", id);
    checker->nodes[id] = node;
    checker->theorem->nodes++;

    Move moves[MAX_MOVES];
    int count = allowed_moves(checker, &pos, moves);
    for (char *edge = proof_next_word(checker->reader); *edge;
         edge = proof_next_word(checker->reader)) {
        const int index = find_move(&pos, moves, count, proof_next_part(&edge, ":"));
        if (index == count)
            return error_set(checker->error, "a move is given twice or is not allowed in %s",
                             sfen_of(&pos, 1).text);
        if (!check_reply(checker, position_after(&pos, moves[index]), one_less(node.plies), edge))
            return false;
        moves[index] = moves[--count];
    }
    return count == 0 || error_set(checker->error, "%s is not answered in %s",
                                   usi_move(pos.rules, moves[0]).text, sfen_of(&pos, 1).text);
}

static bool check_checks(ProofReader *reader) {
    Theorem *theorem = reader->theorem;
    Checker checker = {reader, theorem, reader->error,
                       .loser = theorem->mate ? opponent(theorem->attacker) : theorem->attacker,
                       .material = position_material(&theorem->pos)};
    bool valid = proof_read_key(reader, "start") &&
                 check_reply(&checker, theorem->pos, theorem->plies, proof_next_word(reader));
    for (int id = 0; valid && id < checker.node_count; id++)
        valid = proof_read_node_number(reader, id) && check_node(&checker, id);
    free(checker.nodes);
    return valid && proof_read_end(reader);
}

ProofStatus proof_verify(FILE *file, Theorem *theorem, Error *error) {
    *theorem = (Theorem){0};
    ProofReader reader = {file, theorem, error, .text = malloc(MAX_PROOF_LINE)};
    reader.unreadable = !reader.text;
    const bool valid =
        (reader.text ? proof_read_head(&reader) : error_out_of_memory(error)) &&
        (theorem->brinkmate ? proof_check_brinkmate(&reader) : check_checks(&reader));
    free(reader.text);
    if (ferror(file)) {
        error_set(error, "the file cannot be read");
        return PROOF_UNREADABLE;
    }
    error->line = reader.line;
    return valid ? PROOF_VALID : reader.unreadable ? PROOF_UNREADABLE : PROOF_REJECTED;
}
