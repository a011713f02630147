// The diagrams and answers are plain markup, so the page can be read without its script. Each move
// says what it changes in the picture, so the script need know no rules.
#include "format/picture/caption.h"
#include "format/picture/drawing.h"
#include "format/picture/markup.h"
#include "format/picture/page.h"
#include "format/stream/printers.h"
#include "rules/movegen.h"
#include "rules/walk.h"

void html_begin(Buffer *out) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"ja\" style=\"font-family:" PICTURE_FONTS
                  "\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<title>詰将棋</title>\n<style>\n%s</style>\n<svg id=\"boards\"><defs>\n",
                  PAGE_STYLE);
    // Each empty board is drawn once, however many problems use it.
    for (GameId id = 0; id < GAME_COUNT; id++) {
        const Game *game = game_of(id);
        if (game_of_size(game->files, game->ranks) != game)
            continue;
        const Box board = drawing_board_box(game);
        buffer_printf(out,
                      "<g id=\"b%dx%d\"><rect class=\"wood\" x=\"%d\" y=\"%d\" width=\"%d\" "
                      "height=\"%d\"/>\n",
                      game->files, game->ranks, board.left, board.top, board.width, board.height);
        drawing_add_board(game, out);
        buffer_add(out, "</g>\n");
    }
    buffer_add(out, "</defs></svg>\n<main>\n");
}

void html_end(Buffer *out) {
    buffer_printf(out, "</main>\n<section id=\"answers\"></section>\n<script>\n%s</script>\n",
                  PAGE_SCRIPT);
}

// Nothing is added for an empty text.
static void add_element(const char *tag, const char *text, Buffer *out) {
    if (!*text)
        return;
    buffer_printf(out, "<%s>", tag);
    markup_add_text(out, text);
    buffer_printf(out, "</%s>", tag);
}

static void add_heading(const Record *record, long index, Buffer *out) {
    buffer_printf(out, "<header><h2><b>%ld</b>", index + 1);
    add_element("span", caption_title(record), out);
    buffer_add(out, "</h2>");
    Buffer details = {0};
    caption_details(record, &details);
    add_element("p", buffer_text(&details), out);
    out->failed |= details.failed;
    buffer_free(&details);
    buffer_add(out, "</header>\n");
}

static void add_diagram(const Record *record, Buffer *out) {
    const Game *game = &record->start.rules->game;
    const Box box = drawing_box(game);
    buffer_printf(out, "<svg viewBox=\"%d %d %d %d\"><use href=\"#b%dx%d\"/>\n", box.left, box.top,
                  box.width, box.height, game->files, game->ranks);
    drawing_add_pieces(record, out);
    buffer_add(out, "</svg>\n");
}

static void add_point(const Rules *rules, Square square, Buffer *out) {
    const Point centre = drawing_centre(rules, square);
    buffer_printf(out, "%d,%d", centre.x, centre.y);
}

// "side;piece;to;from;the mover's hand", each empty where it does not apply or does not change.
static void add_change(const Position *before, Move move, Buffer *out) {
    const Rules *rules = before->rules;
    buffer_printf(out, " data-m=\"%d;", before->turn);
    if (move != MOVE_PASS) {
        buffer_printf(out, "%s;",
                      rules->game.pieces[piece_kind(position_piece_after(before, move))].kanji);
        add_point(rules, move_to(move), out);
        buffer_add_char(out, ';');
        if (!move_is_drop(move))
            add_point(rules, move_from(move), out);
        const Position after = position_after(before, move);
        if (after.hand[before->turn] != before->hand[before->turn])
            buffer_printf(out, ";%s", drawing_hand(&after, before->turn).text);
    }
    buffer_add_char(out, '"');
}

// A variation's list names, in data-after, the data-n of the move that it follows; 0 is the start.
static void add_node(const RecordWalk *walk, Buffer *out) {
    const Record *record = walk->record;
    const RecordNode *node = &record->nodes[walk->node];
    if (walk->starts_variation)
        buffer_printf(out, "</ol>\n<ol start=\"%d\" data-after=\"%d\">", node->ply, node->parent);
    buffer_add(out, "<li");
    if (node->child != NO_NODE && record->nodes[node->child].sibling != NO_NODE)
        buffer_printf(out, " data-n=\"%d\"", walk->node);
    if (node->move == NO_MOVE) {
        buffer_printf(out, ">%s", ending_text(node->ending));
    } else {
        const Move previous = record->nodes[node->parent].move;
        add_change(&walk->before, node->move, out);
        buffer_printf(out, ">%s",
                      move_text(&walk->before, node->move, previous, NOTATION_JAPANESE).text);
    }
    add_element("small", record_text(record, node->comment), out);
}

static void add_moves(const Record *record, Buffer *out) {
    if (record->nodes[ROOT_NODE].child == NO_NODE)
        return;
    buffer_add(out, "<div class=\"moves\"><ol>");
    RecordWalk walk = record_walk(record);
    while (record_walk_next(&walk))
        add_node(&walk, out);
    out->failed |= !record_walk_end(&walk);
    buffer_add(out, "</ol></div>\n");
}

// Headers and the opening comment may give the answer away, so they are hidden with it.
static void add_notes(const Record *record, Buffer *out) {
    add_element("p", record_text(record, record->nodes[ROOT_NODE].comment), out);
    for (int i = 0; i < record->header_count; i++) {
        const RecordHeader header = record->headers[i];
        if (caption_shows(record, header))
            continue;
        buffer_add(out, "<p class=\"header\">");
        add_element("b", record_text(record, header.key), out);
        markup_add_text(out, record_text(record, header.value));
        buffer_add(out, "</p>");
    }
}

static void add_answer(const Record *record, Buffer *out) {
    Buffer answer = {0};
    add_moves(record, &answer);
    add_notes(record, &answer);
    const char *summary = "解答 Answer";
    if (record->nodes[ROOT_NODE].child == NO_NODE)
        summary = "備考 Notes";
    else if (record_next(record, ROOT_NODE) != NO_NODE && caption_mate_length(record) == 0)
        summary = "棋譜 Moves";
    if (answer.length > 0)
        buffer_printf(out, "<details><summary>%s</summary>\n%s</details>\n", summary, answer.data);
    out->failed |= answer.failed;
    buffer_free(&answer);
}

bool html_print(Printer *printer) {
    Buffer *out = printer->out;
    buffer_printf(out, "<article id=\"p%ld\">", printer->index + 1);
    add_heading(printer->record, printer->index, out);
    add_diagram(printer->record, out);
    add_answer(printer->record, out);
    buffer_add(out, "</article>\n");
    return true;
}
