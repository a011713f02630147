// The diagrams and answers are plain markup, for print and for reading without the script. Beside
// them is the same record as JSON, from which the script makes its board.
#include "format/picture/caption.h"
#include "format/picture/drawing.h"
#include "format/picture/markup.h"
#include "format/picture/page.h"
#include "format/picture/view.h"
#include "format/stream/printers.h"
#include "rules/sfen.h"
#include "rules/walk.h"

void html_begin(Buffer *out) {
    buffer_printf(out,
                  "<!DOCTYPE html>\n<html lang=\"ja\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n"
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
    buffer_add(out, "</defs></svg>\n<main>\n<div id=\"problems\">\n");
}

void html_end(Buffer *out) {
    buffer_add(out, "</div>\n</main>\n<script type=\"application/json\" id=\"games\">");
    view_add_games(out, NULL);
    if (language_in_use() == LANGUAGE_JAPANESE)
        buffer_printf(out, "</script>\n<script type=\"application/json\" id=\"messages\">%s",
                      PAGE_JAPANESE);
    buffer_printf(out, "</script>\n<script type=\"module\">\n%s</script>\n", PAGE_SCRIPT);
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
    buffer_printf(out, "<header><h2><b>第%ld問</b>", index + 1);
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

static const char *node_text(const RecordWalk *walk, NodeId id, MoveText *text) {
    const RecordNode *nodes = walk->record->nodes;
    if (nodes[id].move == NO_MOVE)
        return caption_ending(&walk->before, nodes[id].ending);
    *text =
        move_text(&walk->before, nodes[id].move, nodes[nodes[id].parent].move, NOTATION_JAPANESE);
    return text->text;
}

static void add_node(const RecordWalk *walk, Buffer *out) {
    const Record *record = walk->record;
    const RecordNode *node = &record->nodes[walk->node];
    MoveText text;
    if (walk->starts_variation)
        buffer_printf(out, "</ol>\n<ol><li><i>変化 %d手目 %sに代えて</i>", node->ply,
                      node_text(walk, record->nodes[node->parent].child, &text));
    buffer_printf(out, "<li>%s", node_text(walk, walk->node, &text));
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
    const char *summary = _("解答 Answer");
    if (record->nodes[ROOT_NODE].child == NO_NODE)
        summary = _("備考 Notes");
    else if (record_next(record, ROOT_NODE) != NO_NODE && caption_mate_length(record) == 0)
        summary = _("棋譜 Moves");
    if (answer.length > 0)
        buffer_printf(out, "<details><summary>%s</summary>\n%s</details>\n", summary, answer.data);
    out->failed |= answer.failed;
    buffer_free(&answer);
}

bool html_print(Printer *printer) {
    Buffer *out = printer->out;
    const Record *record = printer->record;
    buffer_printf(out, "<article id=\"p%ld\" data-game=\"%s\" data-plies=\"%d\" data-sfen=\"%s\">",
                  printer->index + 1, record->start.rules->game.name, caption_mate_length(record),
                  sfen_of(&record->start, 1).text);
    add_heading(record, printer->index, out);
    add_diagram(record, out);
    add_answer(record, out);
    buffer_add(out, "<script type=\"application/json\">");
    view_add_record(out, NULL, record);
    buffer_add(out, "</script></article>\n");
    return true;
}
