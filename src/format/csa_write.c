// Writing CSA.
#include "format/csa_words.h"
#include "format/handicap.h"
#include "format/names.h"
#include "format/printers.h"
#include "format/text.h"
#include "rules/movegen.h"
#include "rules/setup.h"

static char sign_of(Color color) {
    return color == SENTE ? '+' : '-';
}

// The Color of a header that names a player, else NO_COLOR.
static int player_of(const char *key) {
    const int color = side_word_take(&key);
    return *key ? NO_COLOR : color;
}

static void print_headers(Printer *printer, bool players) {
    const Record *record = printer->record;
    Buffer *out = printer->out;
    for (int i = 0; i < record->header_count; i++) {
        const char *key = record_text(record, record->headers[i].key);
        const char *value = record_text(record, record->headers[i].value);
        const int player = player_of(key);
        if (!*value || players != (player != NO_COLOR))
            continue;
        if (strchr(key, ':') || strlen(key) > 200 || header_game(key, value, &(RuleSettings){0})) {
            printer->dropped |= DROPPED_HEADERS;
            continue;
        }
        buffer_add(out, players ? (player == SENTE ? "N+" : "N-") : "$");
        if (!players) {
            text_add_one_line(out, csa_header_key(key), strlen(csa_header_key(key)));
            buffer_add_char(out, ':');
        }
        text_add_one_line(out, value, strlen(value));
        buffer_add_char(out, '\n');
    }
}

static void print_handicap(Buffer *out, const Rules *rules, const char *squares) {
    buffer_add(out, "PI");
    const Position start = *squares ? position_start(rules) : position_empty(rules);
    for (; *squares; squares += 2) {
        const Square square = square_at(rules, squares[0] - '0', squares[1] - '0');
        buffer_add_bytes(out, squares, 2);
        buffer_add(out, csa_piece_code(piece_kind(start.board[square])));
    }
    buffer_add_char(out, '\n');
}

static void print_rows(Buffer *out, const Position *pos) {
    const Rules *rules = pos->rules;
    for (int rank = 1; rank <= rules->game.ranks; rank++) {
        char row[64] = {'P', (char)('0' + rank)};
        char *end = row + 2;
        for (int file = rules->game.files; file >= 1; file--) {
            const Piece piece = pos->board[square_at(rules, file, rank)];
            *end++ = (char)(piece ? sign_of(piece_color(piece)) : ' ');
            end = stpcpy(end, piece ? csa_piece_code(piece_kind(piece)) : "* ");
        }
        *end = '\n';
        buffer_add(out, row);
    }
}

static void print_hand(Buffer *out, Hand hand, Color color) {
    if (!hand)
        return;
    buffer_add(out, color == SENTE ? "P+" : "P-");
    for (int i = 0; i < COUNT_OF(HAND_ORDER); i++)
        for (int count = hand_count(hand, HAND_ORDER[i]); count > 0; count--) {
            buffer_add(out, "00");
            buffer_add(out, csa_piece_code(HAND_ORDER[i]));
        }
    buffer_add_char(out, '\n');
}

static void print_position(Buffer *out, const Position *pos) {
    const Handicap *handicap = handicap_of(pos);
    if (handicap)
        print_handicap(out, pos->rules, handicap->removed);
    else
        print_rows(out, pos);
    print_hand(out, pos->hand[SENTE], SENTE);
    print_hand(out, pos->hand[GOTE], GOTE);
    buffer_add(out, pos->turn == SENTE ? "+\n" : "-\n");
}

static void print_move(Buffer *out, const Position *pos, Move move) {
    const Square squares[] = {move_is_drop(move) ? NO_SQUARE : move_from(move), move_to(move)};
    char line[12] = {sign_of(pos->turn), '0', '0'};
    for (int i = move_is_drop(move); i < 2; i++) {
        line[1 + 2 * i] = (char)('0' + square_file(pos->rules, squares[i]));
        line[2 + 2 * i] = (char)('0' + square_rank(pos->rules, squares[i]));
    }
    *stpcpy(line + 5, csa_piece_code(piece_kind(position_arriver(pos, move)))) = '\n';
    buffer_add(out, line);
}

static void print_annotations(const Printer *printer, const RecordNode *node) {
    Buffer *out = printer->out;
    if (node->milliseconds != NO_TIME) {
        buffer_add_char(out, 'T');
        text_add_number(out, (uint64_t)node->milliseconds / 1000, 1, '0');
        if (node->milliseconds % 1000 != 0)
            buffer_printf(out, ".%03d", node->milliseconds % 1000);
        buffer_add_char(out, '\n');
    }
    if (node->comment)
        lines_print(out, "'*", record_text(printer->record, node->comment));
}

bool csa_print(Printer *printer) {
    if (!has_csa_codes(printer, "CSA", 9))
        return false;
    const Record *record = printer->record;
    Buffer *out = printer->out;
    Position pos = record->start;
    buffer_add(out, "V2.2\n");
    print_headers(printer, true);
    print_headers(printer, false);
    if (game_needs_naming(&pos.rules->game))
        buffer_printf(out, "$%s:%s\n", csa_header_key(HEADER_GAME),
                      game_label(&pos.rules->game).text);
    print_position(out, &pos);
    for (NodeId id = ROOT_NODE; id != NO_NODE; id = record->nodes[id].child) {
        const RecordNode *node = &record->nodes[id];
        const char *ending = csa_ending_code(node->ending, pos.turn);
        if (node->ending && !ending) {
            printer->dropped |= DROPPED_ENDING;
            ending = csa_ending_code(ENDING_INTERRUPTED, pos.turn);
        }
        if (ending)
            buffer_printf(out, "%%%s\n", ending);
        if (node->move != NO_MOVE) {
            print_move(out, &pos, node->move);
            position_play(&pos, node->move);
        }
        print_annotations(printer, node);
    }
    return true;
}
