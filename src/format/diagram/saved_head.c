#include "format/diagram/saved_head.h"

#include "format/diagram/hand_line.h"
#include "format/stream/grid.h"
#include "format/text/text.h"

static bool is_saved_hand(const Line *line, Color color) {
    const char *text = line->text;
    return color == GOTE ? TAKE_ANY(&text, "▽持駒:", "後手の持駒：", "上手の持駒：")
                         : TAKE_ANY(&text, "▲持駒:", "先手の持駒：", "下手の持駒：");
}

static bool is_saved_board(Lines *lines, size_t first) {
    size_t end = first + 1;
    if (lines_at(lines, first).kind == LINE_HANDICAP)
        return lines_at(lines, end).kind >= LINE_HEADING ||
               lines_at(lines, end).kind == LINE_SIGNATURE;
    while (end < first + MAX_GRID_SIDE + 4 && line_is_of_board(lines_at(lines, end).kind))
        end++;
    const Line below = lines_at(lines, end);
    return end > first + 1 && !below.after_blank && is_saved_hand(&below, SENTE);
}

// No writer lets a header pass for 持駒 or a title for a row between bars.
static bool may_be_in_head(const Line *line, size_t index) {
    HandLine hand;
    if (line->kind == LINE_HAND)
        return hand_line_parse(line->folded, &hand) && hand.has_odd_label;
    if (line->kind == LINE_HEADER || line->kind == LINE_PIECES)
        return true;
    return index == 0 && (line->kind == LINE_TEXT || line->kind == LINE_PSN ||
                          (line_is_of_board(line->kind) && *line->folded != '|'));
}

bool saved_head_settle(Lines *lines) {
    const size_t first = lines_at(lines, 0).kind == LINE_SIGNATURE;
    size_t end = first;
    int odd_lines = 0;
    int lists = 0;
    for (;; end++) {
        const Line line = lines_at(lines, end);
        if (is_saved_hand(&line, GOTE) || (line.kind == LINE_HANDICAP && lists == 0))
            break;
        if ((end > 0 && line.after_blank) || !may_be_in_head(&line, end))
            return false;
        odd_lines += line.kind > LINE_BOOKMARK;
        lists += line.kind == LINE_PIECES;
    }
    // Two lists are a position of their own.
    if (odd_lines == 0 || lists > 1 || lines_at(lines, end).after_blank ||
        !is_saved_board(lines, end))
        return false;
    for (size_t i = first; i < end; i++) {
        const Line line = lines_at(lines, i);
        if (line.kind > LINE_BOOKMARK)
            lines_set_kind(lines, i, strchr(line.folded, ':') ? LINE_HEADER : LINE_TEXT);
    }
    return true;
}
