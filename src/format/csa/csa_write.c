// Writing CSA.
#include "format/csa/csa_headers.h"
#include "format/csa/csa_words.h"
#include "format/notation/handicap.h"
#include "format/stream/printers.h"
#include "format/text/text.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static char sign_of(Color color) {
    return color == SENTE ? '+' : '-';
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
    *stpcpy(line + 5, csa_piece_code(piece_kind(position_piece_after(pos, move)))) = '\n';
    buffer_add(out, line);
}

static void print_annotations(Printer *printer, const RecordNode *node, CsaVersion version) {
    Buffer *out = printer->out;
    if (node->milliseconds != NO_TIME) {
        const int fraction = node->milliseconds % 1000;
        buffer_add_char(out, 'T');
        text_add_number(out, (uint64_t)node->milliseconds / 1000, 1, '0');
        if (fraction != 0 && version >= CSA_V3_0)
            buffer_printf(out, ".%03d", fraction);
        else if (fraction != 0)
            printer->dropped |= DROPPED_TIMES;
        buffer_add_char(out, '\n');
    }
    if (node->comment)
        lines_print(out, "'*", record_text(printer->record, node->comment));
}

static void print_ending(Printer *printer, Ending ending, Color mover, CsaVersion version) {
    Ending written = csa_ending_code(ending, mover) ? ending : ENDING_INTERRUPTED;
    if (ending == ENDING_MOVE_LIMIT && version < CSA_V3_0)
        written = ENDING_IMPASSE;
    printer->dropped |= written != ending ? DROPPED_ENDING : 0;
    buffer_printf(printer->out, "%%%s\n", csa_ending_code(written, mover));
}

static bool print_record(Printer *printer, CsaVersion version) {
    if (!has_csa_codes(printer, "CSA", 9))
        return false;
    const Record *record = printer->record;
    Position pos = record->start;
    csa_headers_print(printer, version);
    print_position(printer->out, &pos);
    for (NodeId id = ROOT_NODE; id != NO_NODE; id = record->nodes[id].child) {
        const RecordNode *node = &record->nodes[id];
        if (node->ending)
            print_ending(printer, node->ending, pos.turn, version);
        if (node->move != NO_MOVE) {
            print_move(printer->out, &pos, node->move);
            position_play(&pos, node->move);
        }
        print_annotations(printer, node, version);
    }
    return true;
}

bool csa_print(Printer *printer) {
    return print_record(printer, CSA_V2_2);
}

bool csa3_print(Printer *printer) {
    return print_record(printer, CSA_V3_0);
}
