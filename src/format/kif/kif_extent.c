// Where one diagram, BOD, KIF or KI2 stops and the next begins. None of them marks its end, so a
// record runs until something comes that it already has, and the titles, headers and hands in
// between are then shared out.
#include "format/diagram/between_boards.h"
#include "format/diagram/board_extent.h"
#include "format/kif/kif_caption.h"
#include "format/sheet/sheet_read.h"
#include "format/stream/parsers.h"
#include "format/text/text.h"

// Past this many, lines that could be hands are left for the record to refuse.
enum { MAX_HANDS_WEIGHED = 40 };

typedef struct {
    Lines *lines;
    UpperRecord own; // the lines before its `end` are the record's for certain
    BoardExtent board;
    bool has_title, has_turn, has_played, has_handicap, has_heading, has_moves;
    bool header_waits; // among the lines since `own.end`
    int last_number;   // of a move
    int hands_weighed;
} Extent;

static bool has_position(const Extent *extent) {
    return board_is_begun(&extent->board) || extent->has_handicap || extent->has_moves;
}

typedef enum { OWNED, UNDECIDED, FOREIGN } Claim;

static void add_hands(Extent *extent, const Line *line, bool is_above_board) {
    const LineHands hands = line_hands(line->folded, line->kind);
    upper_record_add(&extent->own, &hands, is_above_board);
}

static Claim claim_board_line(Extent *extent, const Line *line, size_t index) {
    const bool is_first = !board_is_begun(&extent->board);
    if (extent->has_moves || !board_takes(&extent->board, extent->lines, index))
        return FOREIGN;
    if (line->disputed_line) // it may lack a hand only because the record above has kept it
        extent->own.held[SENTE] = MAX(extent->own.held[SENTE], HAND_DOUBTFUL);
    board_add(&extent->board, extent->lines, index);
    extent->own.has_dark_marks = extent->board.has_dark_marks;
    add_hands(extent, line, is_first && line->kind != LINE_PIECES);
    return OWNED;
}

// Where the next record's board begins, if one follows the line with no move between; else 0.
static size_t next_board(const Extent *extent, size_t index) {
    const size_t end = gap_end(extent->lines, index);
    const bool is_board = line_is_of_board(lines_at(extent->lines, end).kind);
    return is_board && (extent->has_moves || !board_takes(&extent->board, extent->lines, end)) ? end
                                                                                               : 0;
}

static Claim claim_hand_below(Extent *extent, size_t index, const LineHands *hands) {
    Lines *lines = extent->lines;
    const bool is_weighed = extent->hands_weighed++ < MAX_HANDS_WEIGHED;
    if (!is_weighed)
        return hands->certainty == HAND_LABELLED ? OWNED : UNDECIDED;
    const size_t next = next_board(extent, index);
    const Belonging belonging = hand_belonging(lines, &extent->own, index, next, hands);
    if (belonging == GOES_DOWN || belonging == GOES_WITH_NEIGHBOURS)
        return belonging == GOES_DOWN ? FOREIGN : UNDECIDED;
    if (belonging == GOES_EITHER_WAY) {
        lines_set_disputed(lines, index, index);
        lines_set_disputed(lines, next, index);
    }
    upper_record_add(&extent->own, hands, false);
    return OWNED;
}

// A hand, or text that may hold one.
static Claim claim_caption(Extent *extent, const Line *line, size_t index) {
    const bool is_text = line->kind == LINE_TEXT || line->kind == LINE_HEADER;
    const bool is_comment = line->kind == LINE_COMMENT || line->kind == LINE_BOOKMARK;
    const Claim plain = is_comment && index == extent->own.end ? OWNED : UNDECIDED;
    extent->header_waits |= line->kind == LINE_HEADER || line->kind == LINE_HAND;
    if (!has_position(extent)) {
        extent->has_title |= line->kind == LINE_TEXT;
        extent->own.has_numbered_title |= line_is_numbered_title(line->folded);
    }
    if (extent->has_moves && (plain == OWNED || (is_text && !board_is_begun(&extent->board))))
        return plain;
    const LineHands hands = line_hands(line->folded, line->kind);
    if (hands.certainty == HAND_ABSENT || (extent->has_moves && hands.certainty == HAND_DOUBTFUL))
        return plain;
    if (board_is_begun(&extent->board))
        return claim_hand_below(extent, index, &hands);
    if (extent->has_moves)
        return hands.certainty == HAND_LABELLED ? FOREIGN : plain;
    upper_record_add(&extent->own, &hands, true);
    return line->kind == LINE_HAND && !has_position(extent) ? OWNED : plain;
}

static Claim claim_once(const Extent *extent, const Line *line, size_t index, bool *seen) {
    if (has_position(extent) && (*seen || extent->has_moves))
        return UNDECIDED;
    const bool adjoins = index == extent->own.end && !line->after_blank;
    const size_t next = has_position(extent) && !adjoins ? next_board(extent, index) : 0;
    if (next && !line_goes_up(extent->lines, &extent->own, index, next))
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
    return extent->has_moves && number == extent->last_number + 1 && index == extent->own.end &&
           !line->after_blank;
}

// Above a board that a program has saved, 正解 is a title or one more header.
static bool is_own_answer(const Extent *extent, const Line *line, size_t index) {
    if (!board_is_begun(&extent->board) || extent->has_moves || !line_is_answer(line->folded))
        return false;
    const size_t next =
        lines_have_blank(extent->lines, extent->own.end, index) ? next_board(extent, index) : 0;
    for (size_t i = index + 1; i < next; i++) {
        const Line below = lines_at(extent->lines, i);
        if (below.after_blank || (below.kind != LINE_HEADER && below.kind != LINE_HAND))
            return true;
    }
    return !next || extent->own.held[GOTE] < HAND_LABELLED ||
           lines_at(extent->lines, next - 1).kind != LINE_HAND;
}

// Some lines are what they are only by their neighbours.
static LineKind kind_in_place(const Extent *extent, const Line *line, size_t index) {
    if (extent->has_moves && board_is_begun(&extent->board)) {
        const Line above = lines_at(extent->lines, index - 1);
        const LineKind kind = sheet_line_kind(line, &above);
        if (kind != line->kind)
            return kind;
    }
    const bool may_be_answer =
        line->kind == LINE_TEXT || line->kind == LINE_HEADER || line->kind == LINE_SFEN;
    if ((may_be_answer && is_own_answer(extent, line, index)) ||
        (line->kind == LINE_TEXT && is_due_move(extent, line, index)))
        return LINE_MOVES;
    if (line->kind != LINE_TEXT || index == 0 || index != extent->own.end || line->after_blank)
        return line->kind;
    const LineKind above = lines_at(extent->lines, index - 1).kind;
    return (above == LINE_HAND || above == LINE_MORE_HAND) && is_bare_hand(line->folded)
               ? LINE_MORE_HAND
               : LINE_TEXT;
}

static Claim claim_line(Extent *extent, const Line *line, size_t index) {
    switch (line->kind) {
    case LINE_ROW:
    case LINE_BORDER:
    case LINE_FILE_LABELS:
    case LINE_PIECES:
        return claim_board_line(extent, line, index);
    case LINE_MORE_HAND:
    case LINE_NOTE:
        return OWNED;
    case LINE_TURN:
        return claim_once(extent, line, index, &extent->has_turn);
    case LINE_PLAYED:
        return claim_once(extent, line, index, &extent->has_played);
    case LINE_HANDICAP:
        if (extent->has_handicap || extent->has_moves)
            return FOREIGN;
        if (board_is_begun(&extent->board) && (index > extent->own.end || line->after_blank))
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
    default:
        return line->kind < LINE_CSA ? claim_caption(extent, line, index) : FOREIGN;
    }
}

static bool names_a_player(const Line *line) {
    const char *cursor = line->folded;
    return side_word_take(&cursor) != NO_COLOR && *cursor == ':' && line->kind == LINE_HEADER;
}

// The lines from `own.end` to `next` lie between two records. Those that adjoin the first, with a
// blank line after them, are its caption; the others head the second.
static size_t share_out(const Extent *extent, size_t next) {
    Lines *lines = extent->lines;
    const bool has_board = board_is_begun(&extent->board);
    const bool is_diagram = has_board && !extent->board.is_bod;
    size_t end = extent->own.end;
    size_t blank = end;
    bool is_all_text = true;
    bool is_hint = true;
    bool has_title = false;
    for (; blank <= next && !lines_at(lines, blank).after_blank; blank++) {
        const Line line = lines_at(lines, blank);
        is_all_text &= line.kind == LINE_TEXT;
        is_hint &= line_is_hint(line.folded);
        has_title |= line_is_numbered_title(line.folded) && extent->own.has_numbered_title;
    }
    const bool is_next_title =
        has_title || (is_all_text && !is_hint && blank == next && extent->has_title);
    if (blank <= next && !is_next_title && (is_all_text || !extent->has_moves || is_diagram))
        return blank;
    if (is_diagram || (has_board && !extent->has_moves))
        end = caption_end(lines, end, next, !is_diagram);
    const bool is_bod = extent->own.held[GOTE] && extent->own.held[SENTE] && !extent->has_moves;
    for (; end < next; end++) {
        const Line line = lines_at(lines, end);
        if (line.after_blank ||
            !((is_bod && names_a_player(&line)) || (is_diagram && line_is_hint(line.folded))))
            break;
    }
    return end;
}

size_t kif_extent(Lines *lines) {
    Extent extent = {.lines = lines, .board.list.side = NO_COLOR};
    for (size_t index = 0;; index++) {
        if (!extent.has_moves)
            board_settle_kind(&extent.board, lines, index);
        Line line = lines_at(lines, index);
        const LineKind kind = kind_in_place(&extent, &line, index);
        if (kind != line.kind)
            lines_set_kind(lines, index, line.kind = kind);
        const Claim claim = claim_line(&extent, &line, index);
        if (claim == FOREIGN && (!has_position(&extent) || extent.own.end == 0))
            return MAX(index, 1U);
        if (claim == FOREIGN)
            return line.kind == LINE_EOF ? index : share_out(&extent, index);
        if (claim == OWNED) {
            extent.own.end = index + 1;
            extent.header_waits = false;
        }
    }
}
