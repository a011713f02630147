// A node is a position with the losing side to move. It lists all of that side's moves, each with
// the winner's reply and the node that covers the result. Moves come from legal_moves() alone.
#include "rules/verify.h"

#include "base/buffer.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 64 * MAX_MOVES };

// Until a node's own line is read, `hand` and `plies` are what the moves that lead to it need.
typedef struct {
    Hand hand; // the attacker's
    int plies;
    Piece board[MAX_SQUARES];
} ClaimedNode;

typedef struct {
    FILE *file;
    Theorem *theorem;
    Error *error;
    bool unreadable;
    long line;
    char *text, *rest;  // the line, and what is still unread of it
    ClaimedNode *nodes; // all that have been mentioned; the first `theorem->nodes` have been read
    size_t node_capacity;
    int node_count;
    Color loser;
    Hand material;
} Checker;

static bool next_line(Checker *checker) {
    checker->line++;
    checker->rest = fgets(checker->text, MAX_LINE, checker->file);
    if (!checker->rest)
        return error_set(checker->error, "the proof is cut short");
    return strchr(checker->text, '\n') || feof(checker->file) ||
           error_set(checker->error, "the line is too long, or is not text");
}

// Splits off the text up to one of the separators; "" when there is no more.
static char *next_part(char **rest, const char *separators) {
    char *part = *rest;
    *rest += strcspn(part, separators);
    if (**rest != '\0')
        *(*rest)++ = '\0';
    return part;
}

static char *next_word(Checker *checker) {
    checker->rest += strspn(checker->rest, " \r\n");
    return next_part(&checker->rest, " \r\n");
}

// -1 unless the text is a number below NO_BOUND.
static int number_of(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 9 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

static bool read_plies(Checker *checker, int *plies) {
    const char *word = next_word(checker);
    *plies = !checker->theorem->mate && strcmp(word, "any") == 0 ? NO_BOUND : number_of(word);
    return *plies >= 0 || error_set(checker->error, "expected a number of plies");
}

static bool read_hand(Checker *checker, Hand *hand) {
    char *text = next_word(checker);
    *hand = 0;
    for (text += strcmp(text, "-") == 0; *text; text++) {
        const long count = isdigit((unsigned char)*text) ? strtol(text, &text, 10) : 1;
        const Kind kind = rules_kind_of_letter(checker->theorem->pos.rules, *text);
        if (!*text || kind == NO_KIND || kind == KING || count > MAX_PAWNS ||
            hand_count(*hand, kind) > 0)
            return error_set(checker->error, "expected a hand");
        *hand += hand_of(kind) * (Hand)count;
    }
    return true;
}

static bool read_key(Checker *checker, const char *key) {
    return next_line(checker) && (strcmp(next_word(checker), key) == 0 ||
                                  error_set(checker->error, "expected \"%s\"", key));
}

static bool read_choice(Checker *checker, const char *key, const char *no, const char *yes,
                        bool *value) {
    if (!read_key(checker, key))
        return false;
    const char *word = next_word(checker);
    *value = strcmp(word, yes) == 0;
    return *value || strcmp(word, no) == 0 ||
           error_set(checker->error, "expected %s or %s", no, yes);
}

static bool read_position(Checker *checker, Position *pos) {
    if (!read_key(checker, "game"))
        return false;
    const Game *game = game_named(next_word(checker));
    if (!game)
        return error_set(checker->error, "there is no such game");
    if (!read_key(checker, "zone"))
        return false;
    const int zone = number_of(next_word(checker));
    bool pawn_drop_mate = false;
    bool try_rule = false;
    if (!read_choice(checker, "pawn-drop-mate", "off", "on", &pawn_drop_mate) ||
        !read_choice(checker, "try-rule", "off", "on", &try_rule))
        return false;
    const RuleSettings settings = {zone, pawn_drop_mate ? SETTING_ON : SETTING_OFF,
                                   try_rule ? SETTING_ON : SETTING_OFF};
    const Rules *rules = rules_with(game->id, settings, checker->error);
    return rules && read_key(checker, "sfen") &&
           sfen_parse(pos, rules, checker->rest, NULL, checker->error);
}

static bool read_claim(Checker *checker) {
    Theorem *theorem = checker->theorem;
    bool gote = false;
    if (!read_position(checker, &theorem->pos) ||
        !read_choice(checker, "attacker", "sente", "gote", &gote))
        return false;
    theorem->attacker = gote ? GOTE : SENTE;
    const Color defender = opponent(theorem->attacker);
    if (theorem->pos.king[defender] == NO_SQUARE ||
        (theorem->pos.turn == defender && !position_in_check(&theorem->pos)))
        return error_set(checker->error,
                         "the defender has no king, or is to move and not in check");
    if (!read_choice(checker, "claim", "nomate", "mate", &theorem->mate))
        return false;
    checker->loser = theorem->mate ? defender : theorem->attacker;
    checker->material = position_material(&theorem->pos);
    return read_plies(checker, &theorem->plies);
}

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
        checker->unreadable = !ARRAY_RESERVE(checker->nodes, checker->node_capacity, id + 1);
        if (checker->unreadable)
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
    const char *reply = next_part(&text, ":");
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
    return *text ? check_link(checker, &pos, plies, number_of(text))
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
    if (!read_hand(checker, &node.hand) || !read_plies(checker, &node.plies) ||
        !set_up(checker, &node, &pos))
        return false;
    if (!implies(checker, &node, &checker->nodes[id]))
        return error_set(checker->error, "node %d does not cover the moves that lead to it", id);
    checker->nodes[id] = node;
    checker->theorem->nodes++;

    Move moves[MAX_MOVES];
    int count = allowed_moves(checker, &pos, moves);
    for (char *edge = next_word(checker); *edge; edge = next_word(checker)) {
        const int index = find_move(&pos, moves, count, next_part(&edge, ":"));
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

static bool check_proof(Checker *checker) {
    const Theorem *theorem = checker->theorem;
    checker->unreadable = true;
    if (!read_key(checker, PROOF_MAGIC))
        return error_set(checker->error, "not a proof: it must begin with \"%s\"", PROOF_MAGIC);
    if (number_of(next_word(checker)) != PROOF_VERSION)
        return error_set(checker->error, "this program reads proofs of version %d", PROOF_VERSION);
    checker->unreadable = false;
    if (!read_claim(checker) || !read_key(checker, "start") ||
        !check_reply(checker, theorem->pos, theorem->plies, next_word(checker)))
        return false;
    for (int id = 0; id < checker->node_count; id++) {
        if (!next_line(checker))
            return false;
        if (number_of(next_word(checker)) != id)
            return error_set(checker->error, "expected node %d", id);
        if (!check_node(checker, id))
            return false;
    }
    if (!read_key(checker, "end"))
        return false;
    while (!*next_word(checker))
        if (!next_line(checker))
            return !checker->rest;
    return error_set(checker->error, "there is text after the end");
}

ProofStatus proof_verify(FILE *file, Theorem *theorem, Error *error) {
    *theorem = (Theorem){0};
    Checker checker = {.file = file, .theorem = theorem, .error = error, .text = malloc(MAX_LINE)};
    checker.unreadable = !checker.text;
    const bool valid = checker.text ? check_proof(&checker) : error_out_of_memory(error);
    free(checker.text);
    free(checker.nodes);
    if (ferror(file)) {
        error_set(error, "the file cannot be read");
        return PROOF_UNREADABLE;
    }
    error->line = checker.line;
    return valid ? PROOF_VALID : checker.unreadable ? PROOF_UNREADABLE : PROOF_REJECTED;
}
