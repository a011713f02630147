// Where one diagram, BOD, KIF or KI2 stops and the next begins. None of them marks its end, so a
// record runs until something comes that it already has, and the titles, headers and hands in
// between are then shared out.
#include "format/grid.h"
#include "format/kif_caption.h"
#include "format/parsers.h"
#include "format/side_lines.h"
#include "format/text.h"

typedef struct {
    Lines *lines;
    size_t end; // the lines before this are the record's for certain
    int ranks, width;
    bool rows_spaced;  // a blank line or a border parts each row from the next
    bool is_diagram;   // and not a BOD
    bool board_closed; // something other than the board has followed it
    bool has_title, has_hand[2], has_turn, has_played, has_handicap, has_heading, has_moves;
    bool header_waits, hand_waits; // among the lines since `end`
    int last_number;               // of a move
} Extent;

static bool has_position(const Extent *extent) {
    return extent->ranks > 0 || extent->has_handicap || extent->has_moves;
}

typedef enum { OWNED, UNDECIDED, FOREIGN } Claim;

static void count_hands(Extent *extent, const char *text, int by_place) {
    HandLine hand;
    hand_line_parse(text, &hand);
    extent->has_hand[hand.color != NO_COLOR ? hand.color : by_place] = true;
    if (hand_line_next(&hand, &(HandLine){0}))
        extent->has_hand[SENTE] = extent->has_hand[GOTE] = true;
}

static Claim claim_row(Extent *extent, const Line *line, size_t index) {
    if (extent->has_moves || extent->board_closed)
        return FOREIGN;
    if (extent->ranks == 0) {
        extent->width = grid_row_width(line->folded);
        extent->is_diagram = row_is_diagrams(line->folded);
    } else {
        const bool gap = line->after_blank || lines_at(extent->lines, index - 1).kind != LINE_ROW;
        const bool is_whole = game_of_size(extent->width, extent->ranks) != NULL;
        if (is_whole && (extent->ranks == 1 || (gap && !extent->rows_spaced)))
            return FOREIGN;
        if (extent->ranks == 1)
            extent->rows_spaced = gap;
    }
    const RowHands beside = row_hands(line->folded);
    const int by_place = extent->ranks == 0 ? GOTE : SENTE;
    if (beside.left)
        count_hands(extent, beside.left, by_place);
    if (beside.right)
        count_hands(extent, beside.right, by_place);
    extent->ranks++;
    return OWNED;
}

static Claim claim_border(const Extent *extent, size_t index) {
    if (extent->has_moves || extent->board_closed)
        return FOREIGN;
    return extent->ranks > 0 && lines_at(extent->lines, index - 1).kind != LINE_ROW ? UNDECIDED
                                                                                    : OWNED;
}

// Parted from the board above, and adjoining the one below or, where this record has no line for
// gote's hand to show otherwise, the other hand of that one.
static bool heads_a_board(Extent *extent, const Line *line, size_t index) {
    if ((!line->after_blank && index == extent->end) || extent->rows_spaced)
        return false;
    Line next = lines_at(extent->lines, index + 1);
    if (next.kind == LINE_HAND && !next.after_blank && !extent->has_hand[GOTE])
        next = lines_at(extent->lines, index + 2);
    return !next.after_blank && (next.kind == LINE_ROW || next.kind == LINE_BORDER);
}

// Gote's hand stands above a board and sente's below, so below one only sente's is sure.
static Claim claim_hand(Extent *extent, const Line *line, size_t index) {
    HandLine hand;
    hand_line_parse(line->folded, &hand);
    const bool is_below = extent->ranks > 0;
    const bool has_both = hand_line_next(&hand, &(HandLine){0});
    const int named = hand.color != NO_COLOR ? hand.color : !is_below;
    const int color = has_both ? SENTE : named;
    const bool is_new = !extent->has_hand[color] && !extent->has_moves;
    if (is_new && (!is_below || (color == SENTE && !heads_a_board(extent, line, index)))) {
        const bool is_marked = side_mark_take(&(const char *){line->folded}) != NO_COLOR;
        extent->has_hand[color] =
            !hand.may_be_name || is_below || has_both || (is_marked && is_bare_hand(hand.value));
        extent->has_hand[GOTE] |= has_both;
        return has_position(extent) && !is_below ? UNDECIDED : OWNED;
    }
    extent->header_waits = true;
    extent->hand_waits |= !is_new && !hand.may_be_name;
    return UNDECIDED;
}

static Claim claim_once(const Extent *extent, const Line *line, size_t index, bool *seen) {
    const bool adjoins = index == extent->end && (!line->after_blank || extent->rows_spaced);
    if (has_position(extent) && (*seen || extent->has_moves || !adjoins))
        return UNDECIDED;
    *seen = true;
    return OWNED;
}

static Claim claim_moves(Extent *extent, const Line *line) {
    const int number = move_number_of(line->folded);
    if (extent->has_moves && extent->header_waits && number != extent->last_number + 1)
        return FOREIGN;
    extent->has_moves = true;
    extent->last_number = number;
    return OWNED;
}

// An ending, or a mistyped move, is known for one by bearing the number that is due.
static bool is_due_move(const Extent *extent, const Line *line, size_t index) {
    const int number = move_number_of(line->folded);
    if (number < 0 || !has_position(extent))
        return false;
    const char *rest = text_skip_blanks(line->folded + strspn(line->folded, "0123456789."));
    side_mark_take(&rest);
    if (ending_take(&rest) != ENDING_NONE && (unsigned char)*rest < 0x80)
        return true;
    return extent->has_moves && number == extent->last_number + 1 && index == extent->end &&
           !line->after_blank;
}

static Claim claim_line(Extent *extent, const Line *line, size_t index) {
    switch (line->kind) {
    case LINE_ROW:
        return claim_row(extent, line, index);
    case LINE_BORDER:
        return claim_border(extent, index);
    case LINE_HAND:
        return claim_hand(extent, line, index);
    case LINE_TURN:
        return claim_once(extent, line, index, &extent->has_turn);
    case LINE_PLAYED:
        return claim_once(extent, line, index, &extent->has_played);
    case LINE_HANDICAP:
        if (extent->has_handicap || extent->has_moves)
            return FOREIGN;
        if (extent->ranks > 0 && (index > extent->end || line->after_blank))
            return UNDECIDED;
        extent->has_handicap = true;
        return OWNED;
    case LINE_SIGNATURE:
        return has_position(extent) ? FOREIGN : OWNED;
    case LINE_HEADING:
        if (extent->has_heading || extent->has_moves)
            return FOREIGN;
        extent->has_heading = extent->has_moves = true;
        return OWNED;
    case LINE_MOVES:
        return claim_moves(extent, line);
    case LINE_SUMMARY:
    case LINE_VARIATION:
        extent->has_moves = true;
        return OWNED;
    case LINE_COMMENT:
    case LINE_BOOKMARK:
        return index == extent->end ? OWNED : UNDECIDED;
    default:
        if (line->kind == LINE_TEXT && index > 0 && index == extent->end && !line->after_blank &&
            lines_at(extent->lines, index - 1).kind == LINE_HAND && is_bare_hand(line->folded))
            return OWNED;
        extent->header_waits |= line->kind == LINE_HEADER;
        extent->has_title |= line->kind == LINE_TEXT && !has_position(extent);
        return line->kind <= LINE_BOOKMARK ? UNDECIDED : FOREIGN;
    }
}

static bool names_a_player(const Line *line) {
    const char *cursor = line->folded;
    HandLine hand;
    return side_word_take(&cursor) != NO_COLOR && *cursor == ':' &&
           (line->kind == LINE_HEADER ||
            (hand_line_parse(line->folded, &hand) && hand.may_be_name));
}

// The lines from `end` to `next` lie between two records. Those that adjoin the first, with a blank
// line after them, are its caption; the others head the second.
static size_t share_out(const Extent *extent, size_t next) {
    Lines *lines = extent->lines;
    size_t blank = extent->end;
    bool is_all_text = true;
    bool has_hand = false;
    for (; blank <= next && !lines_at(lines, blank).after_blank; blank++) {
        is_all_text &= lines_at(lines, blank).kind == LINE_TEXT;
        has_hand |= blank < next && lines_at(lines, blank).kind == LINE_HAND;
    }
    const bool is_next_title = is_all_text && blank == next && extent->has_title;
    if (blank <= next && !is_next_title && !(has_hand && extent->hand_waits) &&
        (is_all_text || !extent->has_moves || extent->is_diagram))
        return blank;
    size_t end = extent->end;
    if (extent->is_diagram || (extent->ranks > 0 && !extent->has_moves))
        end = caption_end(lines, end, next, !extent->is_diagram);
    const bool is_bod = extent->has_hand[GOTE] && extent->has_hand[SENTE] && !extent->has_moves;
    while (is_bod && end < next) {
        const Line line = lines_at(lines, end);
        if (line.after_blank || line.kind != LINE_HEADER || !names_a_player(&line))
            break;
        end++;
    }
    return end;
}

// The next record's hand is met before the line that shows there to be a next record.
static size_t first_of_next(const Extent *extent, size_t next) {
    size_t first = extent->end;
    while (first < next && lines_at(extent->lines, first).kind != LINE_HAND)
        first++;
    return first;
}

size_t kif_extent(Lines *lines) {
    Extent extent = {.lines = lines};
    for (size_t index = 0;; index++) {
        Line line = lines_at(lines, index);
        if (line.kind == LINE_TEXT && is_due_move(&extent, &line, index))
            lines_set_kind(lines, index, line.kind = LINE_MOVES);
        const bool moves_follow_hand =
            extent.hand_waits && line.kind >= LINE_HEADING && line.kind <= LINE_VARIATION;
        const Claim claim = moves_follow_hand ? FOREIGN : claim_line(&extent, &line, index);
        if (claim == FOREIGN && (!has_position(&extent) || extent.end == 0))
            return MAX(index, 1U);
        if (claim == FOREIGN && line.kind == LINE_EOF && !extent.hand_waits)
            return index;
        if (claim == FOREIGN)
            return share_out(&extent, extent.hand_waits ? first_of_next(&extent, index) : index);
        extent.board_closed |= extent.ranks > 0 && line.kind != LINE_ROW &&
                               line.kind != LINE_BORDER && line.kind != LINE_REMARK;
        if (claim == OWNED) {
            extent.end = index + 1;
            extent.header_waits = extent.hand_waits = false;
        }
    }
}
