// Writing JKF, a record to a line.
#include "format/csa/csa_words.h"
#include "format/notation/handicap.h"
#include "format/notation/pattern.h"
#include "format/stream/printers.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "rules/movegen.h"

#include <stdlib.h>

// A variation within a variation nests three levels deeper, and a move's square lies five deep.
enum { MAX_FORK_DEPTH = (MAX_JSON_DEPTH - 5) / 3 };

static void print_headers(Printer *printer) {
    const Record *record = printer->record;
    const Game *game = &record->start.rules->game;
    json_open(printer->out, "header", '{');
    for (int i = 0; i < record->header_count; i++) {
        const char *key = record_text(record, record->headers[i].key);
        const char *value = record_text(record, record->headers[i].value);
        if (value == record_header(record, key) && !header_game(key, value, &(RuleSettings){0}))
            json_add_string(printer->out, key, value);
        else
            printer->dropped |= DROPPED_HEADERS; // an object has each key once
    }
    if (game_needs_naming(game))
        json_add_string(printer->out, HEADER_GAME, game_label(game).text);
    json_close(printer->out, '}');
}

static void print_board(Buffer *out, const Position *pos) {
    json_open(out, "board", '[');
    for (int file = 1; file <= pos->rules->game.files; file++) {
        json_open(out, NULL, '[');
        for (int rank = 1; rank <= pos->rules->game.ranks; rank++) {
            const Piece piece = pos->board[square_at(pos->rules, file, rank)];
            json_open(out, NULL, '{');
            if (piece) {
                json_add_integer(out, "color", piece_color(piece));
                json_add_string(out, "kind", csa_piece_code(piece_kind(piece)));
            }
            json_close(out, '}');
        }
        json_close(out, ']');
    }
    json_close(out, ']');
}

static void print_initial(Buffer *out, const Position *pos) {
    const Handicap *handicap = handicap_of(pos);
    json_open(out, "initial", '{');
    const bool is_preset = handicap && !handicap->needs_board;
    json_add_string(out, "preset", is_preset ? handicap->preset : "OTHER");
    if (!is_preset) {
        json_open(out, "data", '{');
        json_add_integer(out, "color", pos->turn);
        print_board(out, pos);
        json_open(out, "hands", '[');
        for (Color color = SENTE; color <= GOTE; color++) {
            json_open(out, NULL, '{');
            for (Kind kind = PAWN; kind <= GOLD; kind++)
                json_add_integer(out, csa_piece_code(kind), hand_count(pos->hand[color], kind));
            json_close(out, '}');
        }
        json_close(out, ']');
        json_close(out, '}');
    }
    json_close(out, '}');
}

static void print_square(Buffer *out, const char *key, const Rules *rules, Square square) {
    json_open(out, key, '{');
    json_add_integer(out, "x", square_file(rules, square));
    json_add_integer(out, "y", square_rank(rules, square));
    json_close(out, '}');
}

// Viewers make their move text from this: 左右直 are L, R and C, 上寄引 U, M and D, and 打 is H.
static void print_relative(Buffer *out, const Position *pos, Move move) {
    static const char *const WORDS[] = {"左", "右", "直", "上", "寄", "引", "打"};
    const Bitboard pieces =
        pieces_reaching(pos, piece_kind(position_mover(pos, move)), move_to(move));
    if (move_is_drop(move) ? !pieces : !bitboard_has_many(pieces))
        return;
    const MoveText text = move_text_ki2(pos, move, NO_MOVE);
    char letters[COUNT_OF(WORDS) + 1] = "";
    for (int i = 0, count = 0; i < COUNT_OF(WORDS); i++)
        if (strstr(text.text, WORDS[i]))
            letters[count++] = "LRCUMDH"[i];
    json_add_string(out, "relative", letters);
}

static void print_move(Buffer *out, const Position *pos, Move move, Move previous) {
    const Piece captured = pos->board[move_to(move)];
    json_open(out, "move", '{');
    json_add_integer(out, "color", pos->turn);
    if (!move_is_drop(move))
        print_square(out, "from", pos->rules, move_from(move));
    print_square(out, "to", pos->rules, move_to(move));
    json_add_string(out, "piece", csa_piece_code(piece_kind(position_mover(pos, move))));
    if (move_retakes(move, previous))
        json_add_bool(out, "same", true);
    if (move_promotes(move) || move_declines_promotion(pos, move))
        json_add_bool(out, "promote", move_promotes(move));
    if (captured)
        json_add_string(out, "capture", csa_piece_code(piece_kind(captured)));
    print_relative(out, pos, move);
    json_close(out, '}');
}

static void print_time(Buffer *out, int seconds, int64_t total) {
    json_open(out, "time", '{');
    json_open(out, "now", '{');
    json_add_integer(out, "m", seconds / 60);
    json_add_integer(out, "s", seconds % 60);
    json_close(out, '}');
    json_open(out, "total", '{');
    json_add_integer(out, "h", total / 3600);
    json_add_integer(out, "m", total / 60 % 60);
    json_add_integer(out, "s", total % 60);
    json_close(out, '}');
    json_close(out, '}');
}

static void print_comments(Buffer *out, const char *comment) {
    Buffer line = {0};
    json_open(out, "comments", '[');
    do {
        const size_t length = strcspn(comment, "\n");
        buffer_clear(&line);
        buffer_add_bytes(&line, comment, length);
        json_add_string(out, NULL, buffer_text(&line));
        out->failed |= line.failed;
        comment += length;
    } while (*comment++);
    json_close(out, ']');
    buffer_free(&line);
}

// Leaves the entry open, for its forks.
static void print_entry(Printer *printer, const int64_t *totals, const Position *pos, NodeId id) {
    const Record *record = printer->record;
    const RecordNode *node = &record->nodes[id];
    Buffer *out = printer->out;
    json_open(out, NULL, '{');
    if (node->ending) {
        const char *code = csa_ending_code(node->ending, pos->turn);
        printer->dropped |= code ? 0 : DROPPED_ENDING;
        json_add_string(out, "special", code ? code : csa_ending_code(ENDING_INTERRUPTED, SENTE));
    } else if (node->move == MOVE_PASS) {
        json_add_string(out, "special", "PASS");
    } else if (node->move != NO_MOVE) {
        print_move(out, pos, node->move, record->nodes[node->parent].move);
    }
    if (node->milliseconds != NO_TIME && totals)
        print_time(out, node->milliseconds / 1000, totals[id]);
    if (node->comment)
        print_comments(out, record_text(record, node->comment));
}

// The entry that heads a fork has no forks itself: its siblings are those of the one it replaces.
static bool print_line(Printer *printer, const int64_t *totals, Position pos, NodeId first,
                       int depth) {
    const RecordNode *nodes = printer->record->nodes;
    Buffer *out = printer->out;
    if (depth > MAX_FORK_DEPTH)
        return error_set(printer->error, "JKF cannot hold variations nested more than %d deep",
                         MAX_FORK_DEPTH);
    json_open(out, depth == 0 ? "moves" : NULL, '[');
    for (NodeId id = first; id != NO_NODE; id = nodes[id].child) {
        print_entry(printer, totals, &pos, id);
        if (id != first && nodes[id].sibling != NO_NODE) {
            json_open(out, "forks", '[');
            for (NodeId fork = nodes[id].sibling; fork != NO_NODE; fork = nodes[fork].sibling)
                if (!print_line(printer, totals, pos, fork, depth + 1))
                    return false;
            json_close(out, ']');
        }
        json_close(out, '}');
        if (nodes[id].move != NO_MOVE)
            position_play(&pos, nodes[id].move);
    }
    json_close(out, ']');
    return true;
}

bool jkf_print(Printer *printer) {
    if (!has_csa_codes(printer, "JKF", MAX_SQUARES))
        return false;
    json_open(printer->out, NULL, '{');
    print_headers(printer);
    print_initial(printer->out, &printer->record->start);
    int64_t *totals = clock_totals(printer);
    const bool printed = print_line(printer, totals, printer->record->start, ROOT_NODE, 0);
    free(totals);
    buffer_add(printer->out, "}\n");
    return printed;
}
