// Writing KIF and KI2.
#include "format/notation/handicap.h"
#include "format/notation/pattern.h"
#include "format/stream/printers.h"
#include "format/text/text.h"
#include "rules/walk.h"

#include <stdlib.h>

static void print_lines(const Printer *printer, const char *prefix, TextId text) {
    if (text)
        lines_print(printer->out, prefix, record_text(printer->record, text));
}

static void print_annotations(const Printer *printer, const RecordNode *node) {
    print_lines(printer, "*", node->comment);
    print_lines(printer, "&", node->bookmark);
}

// Kifu for JS refuses a whole file for a まで line that it does not know.
static bool has_known_summary(Ending ending) {
    return ending <= ENDING_FOUL_LOSS || ending == ENDING_SEALED;
}

static void print_summary(const Printer *printer, Ending ending, int plies, Color mover) {
    Buffer *out = printer->out;
    const bool is_handicap = is_handicap_game(printer->record);
    buffer_printf(out, "まで%d手", plies);
    if (ending == ENDING_RESIGNED || ending == ENDING_TIME_UP)
        buffer_printf(out, "で%s%sの勝ち\n", ending == ENDING_TIME_UP ? "時間切れにより" : "",
                      player_word(opponent(mover), is_handicap));
    else if (ending >= ENDING_FOUL_WIN && ending <= ENDING_DEFAULT_LOSS)
        buffer_printf(out, "で%sの%s\n", player_word(mover, is_handicap), ending_text(ending));
    else
        buffer_printf(out, "で%s\n", ending_text(ending));
}

static void print_variation_head(Buffer *out, const RecordNode *node) {
    buffer_add(out, "\n変化：");
    text_add_number(out, (uint64_t)node->ply, 1, ' ');
    buffer_add(out, "手\n");
}

static void pad(Buffer *out, const char *text, int width) {
    const int spaces = width - text_width(text);
    buffer_add_bytes(out, "                ", (size_t)MAX(spaces, 1));
}

static void print_time(Buffer *out, int seconds, int64_t total) {
    buffer_add_char(out, '(');
    text_add_number(out, (uint64_t)seconds / 60, 2, ' ');
    const uint64_t fields[] = {seconds % 60, total / 3600, total / 60 % 60, total % 60};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        buffer_add_char(out, i == 1 ? '/' : ':');
        text_add_number(out, fields[i], 2, '0');
    }
    buffer_add_char(out, ')');
}

static void print_kif_node(const Printer *printer, const RecordWalk *walk, const int64_t *totals) {
    const RecordNode *nodes = printer->record->nodes;
    const RecordNode *node = &nodes[walk->node];
    Buffer *out = printer->out;
    MoveText move = {""};
    if (node->move != NO_MOVE)
        move = move_text_kif(&walk->before, node->move, nodes[node->parent].move);
    const char *text = node->ending ? ending_text(node->ending) : move.text;
    text_add_number(out, (uint64_t)node->ply, 4, ' ');
    buffer_add_char(out, ' ');
    buffer_add(out, text);
    const bool has_time = node->milliseconds != NO_TIME && totals;
    if (has_time || node->sibling != NO_NODE)
        pad(out, text, 13);
    if (has_time)
        print_time(out, node->milliseconds / 1000, totals[walk->node]);
    buffer_add(out, node->sibling != NO_NODE ? "+\n" : "\n");
    print_annotations(printer, node);
}

bool kif_print(Printer *printer) {
    const Record *record = printer->record;
    bod_print_head(printer, true);
    buffer_add(printer->out, "手数----指手---------消費時間--\n");
    print_annotations(printer, &record->nodes[ROOT_NODE]);
    int64_t *totals = clock_totals(printer);
    RecordWalk walk = record_walk(record);
    for (bool in_main_line = true; record_walk_next(&walk);) {
        const RecordNode *node = &record->nodes[walk.node];
        in_main_line &= !walk.starts_variation;
        if (walk.starts_variation)
            print_variation_head(printer->out, node);
        print_kif_node(printer, &walk, totals);
        if (node->ending == ENDING_MATE && in_main_line) // KI2's readers know only まで7手で詰み
            buffer_printf(printer->out, "まで%d手詰\n", node->ply - 1);
        else if (node->ending && in_main_line && has_known_summary(node->ending))
            print_summary(printer, node->ending, node->ply - 1, walk.before.turn);
    }
    free(totals);
    return record_walk_end(&walk) || error_out_of_memory(printer->error);
}

// Kifu for JS takes no comment after a まで line, so the ending is then begun by a comment.
static bool needs_ending_comment(const RecordNode *node) {
    return node->ending && (node->comment || node->bookmark || !has_known_summary(node->ending));
}

// Nor does it take a comment after a bookmark.
static void print_ki2_annotations(Printer *printer, const RecordNode *node) {
    print_lines(printer, "*", node->comment);
    if (node->child == NO_NODE || !needs_ending_comment(&printer->record->nodes[node->child]))
        print_lines(printer, "&", node->bookmark);
    else if (node->bookmark)
        printer->dropped |= DROPPED_BOOKMARKS;
}

static void print_ki2_ending(const Printer *printer, const RecordNode *node, Color mover) {
    if (needs_ending_comment(node)) {
        buffer_add(printer->out, "*" ENDING_COMMENT);
        print_summary(printer, node->ending, node->ply - 1, mover);
        print_annotations(printer, node);
    }
    if (has_known_summary(node->ending))
        print_summary(printer, node->ending, node->ply - 1, mover);
    else if (node->sibling != NO_NODE) // other programs need a ply for the variation to replace
        print_summary(printer, ENDING_INTERRUPTED, node->ply - 1, mover);
}

// Returns whether the line of text may go on.
static bool print_ki2_move(const Printer *printer, const RecordWalk *walk, bool is_last_column) {
    const Record *record = printer->record;
    const RecordNode *node = &record->nodes[walk->node];
    // Kifu for JS may misplace a 同 that starts a variation.
    const Move previous = walk->starts_variation ? NO_MOVE : record->nodes[node->parent].move;
    const MoveText move = move_text_ki2(&walk->before, node->move, previous);
    buffer_add(printer->out, walk->before.turn == SENTE ? "▲" : "△");
    buffer_add(printer->out, move.text);
    const bool goes_on = !is_last_column && !node->comment && !node->bookmark &&
                         record_next(record, walk->node) != NO_NODE;
    if (goes_on)
        pad(printer->out, move.text, 10);
    else
        buffer_add_char(printer->out, '\n');
    return goes_on;
}

bool ki2_print(Printer *printer) {
    enum { COLUMNS = 6 };
    const Record *record = printer->record;
    bod_print_head(printer, true);
    print_ki2_annotations(printer, &record->nodes[ROOT_NODE]);
    RecordWalk walk = record_walk(record);
    for (int column = 0; record_walk_next(&walk);) {
        const RecordNode *node = &record->nodes[walk.node];
        if (walk.starts_variation)
            print_variation_head(printer->out, node);
        if (node->ending) {
            print_ki2_ending(printer, node, walk.before.turn);
        } else {
            column = print_ki2_move(printer, &walk, column == COLUMNS - 1) ? column + 1 : 0;
            print_ki2_annotations(printer, node);
        }
    }
    return record_walk_end(&walk) || error_out_of_memory(printer->error);
}
