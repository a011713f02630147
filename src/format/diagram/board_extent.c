#include "format/diagram/board_extent.h"

#include "format/text/text.h"

// No board has more lines than this, with a rule and a remark to every row.
enum { MAX_BOARD_LINES = 4 * MAX_GRID_SIDE };

static bool is_drawing(LineKind kind) {
    return kind == LINE_ROW || kind == LINE_BORDER;
}

static int width_of(const Line *row) {
    DrawnBoard board = {0};
    board_glance_at_row(&board, row);
    return board.grid.widths[0];
}

static bool adjoins_drawing(Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    return !line.after_blank && is_drawing(line.kind);
}

// A row that has gone wrong must be an error, or the board would be read without it.
static bool is_spoilt_row(const Line *line, const Line *neighbour) {
    if (neighbour->kind != LINE_ROW)
        return false;
    const char *bar = strchr(line->folded, '|');
    const bool is_open = *neighbour->folded != '|';
    if (bar && (strchr(bar + 1, '|') || is_open || strstr(line->folded, "・")))
        return true;
    return (is_open || strstr(line->folded, "・ ・")) && width_of(line) > 1 &&
           width_of(line) == width_of(neighbour);
}

// Numbers that could be a title are labels if they are as many as the squares of a row beside them.
static bool labels_a_board(const BoardExtent *board, Lines *lines, size_t index, bool is_below) {
    const char *text = lines_at(lines, index).folded;
    bool is_spaced = false;
    const int labels = file_label_count(text, &is_spaced);
    if (labels == 0)
        return false;
    const Line below = lines_at(lines, index + 1);
    const bool is_above = is_drawing(below.kind) || is_plain_rule(below.folded);
    const Line row = below.kind == LINE_ROW || !is_above ? below : lines_at(lines, index + 2);
    const bool fits = (is_below && labels == board->width) ||
                      (is_above && row.kind == LINE_ROW && labels == width_of(&row));
    const bool is_near = is_below || is_above;
    const bool is_plain = strstr(text, "321") && (is_near || below.kind == LINE_HAND);
    return fits || (labels > 3 && (is_plain || (is_spaced && is_near)));
}

static LineKind kind_beside_drawing(const BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    const Line above = lines_at(lines, index - (index > 0));
    const bool is_below = index > 0 && index == board->end && !line.after_blank;
    if (labels_a_board(board, lines, index, is_below))
        return LINE_FILE_LABELS;
    const bool is_rule = is_plain_rule(line.folded);
    if (!is_rule && !strpbrk(line.folded, "| "))
        return line.kind;
    const Line below = lines_at(lines, index + 1);
    if (is_rule && is_below && below.kind == LINE_ROW && !below.after_blank)
        return LINE_BORDER;
    return (is_below && is_spoilt_row(&line, &above)) ||
                   (!below.after_blank && is_spoilt_row(&line, &below))
               ? LINE_ROW
               : line.kind;
}

// After 攻方： alone or a comma, or between two lists, squares with pieces are not moves.
static bool continues_list(const BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    if (!board->is_list || index != board->end || line.after_blank ||
        !is_bare_piece_list(line.folded))
        return false;
    const Line above = lines_at(lines, index - 1);
    const char *end = above.folded + strlen(above.folded);
    if (is_piece_list_label(above.folded) || end[-1] == ',' ||
        (end - above.folded >= 3 && strcmp(end - 3, "、") == 0))
        return true;
    if (side_mark_take(&(const char *){line.folded}) != NO_COLOR)
        return board->list.side == NO_COLOR &&
               !(board->list.has_side[SENTE] && board->list.has_side[GOTE]);
    size_t next = index + 1;
    while (next < index + MAX_BOARD_LINES && is_bare_piece_list(lines_at(lines, next).folded))
        next++;
    const Line below = lines_at(lines, next);
    return !below.after_blank && (below.kind == LINE_PIECES || below.kind == LINE_HAND ||
                                  is_piece_list_label(below.folded));
}

// The lists that follow one another from `index`, with or without hands among them.
static PieceList lists_from(Lines *lines, size_t index, bool passes_hands) {
    PieceList list = {.side = NO_COLOR};
    for (size_t i = index; i < index + MAX_BOARD_LINES; i++) {
        const Line line = lines_at(lines, i);
        if (i > index && line.after_blank && !passes_hands)
            break;
        if (line.kind == LINE_PIECES || is_bare_piece_list(line.folded))
            piece_list_glance(&list, line.folded);
        else if (!(passes_hands && line.kind == LINE_HAND) && !is_piece_list_label(line.folded))
            break;
    }
    return list;
}

// 攻方：なし with the other side's list is no hand: the attacker has no piece on the board.
static bool is_empty_list(const BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    if (line.kind != LINE_HAND || board->ranks > 0 || board->list.has_side[SENTE] ||
        !is_empty_attackers_list(line.folded))
        return false;
    const PieceList below = lists_from(lines, index + 1, false);
    const bool has_own_below = below.has_side[SENTE] && !lines_at(lines, index + 1).after_blank;
    return !has_own_below && (board->is_list ? index == board->end : below.has_side[GOTE]);
}

void board_settle_kind(const BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    LineKind kind = line.kind;
    const bool is_text = kind == LINE_TEXT || kind == LINE_HEADER;
    if (is_empty_list(board, lines, index) ||
        ((is_text || kind == LINE_MOVES) && continues_list(board, lines, index)) ||
        (is_text && is_piece_list_label(line.folded) &&
         is_bare_piece_list(lines_at(lines, index + 1).folded) && !board->ranks))
        kind = LINE_PIECES;
    else if (kind == LINE_TEXT)
        kind = kind_beside_drawing(board, lines, index);
    if (kind != line.kind)
        lines_set_kind(lines, index, kind);
}

static int spacing(Lines *lines, size_t above, size_t below) {
    int count = 0;
    for (size_t i = above + 1; i <= below; i++) {
        const Line line = lines_at(lines, i);
        count += line.blank_lines + (i < below);
    }
    return count;
}

static bool has_second_king(const bool *has_king, const Grid *more) {
    return (has_king[SENTE] && grid_has_king(more, SENTE)) ||
           (has_king[GOTE] && grid_has_king(more, GOTE));
}

// A blank line or a remark may interrupt a board, but what follows has no second king.
static bool resumes_after_break(const BoardExtent *board, Lines *lines, size_t index) {
    DrawnBoard drawn = {0};
    for (size_t i = board->first_row; i <= board->last_row && drawn.grid.ranks < MAX_GRID_SIDE;
         i++) {
        const Line line = lines_at(lines, i);
        if (line.kind == LINE_ROW)
            board_glance_at_row(&drawn, &line);
    }
    const Grid *grid = &drawn.grid;
    DrawnBoard more = {0};
    for (size_t i = index;
         i == index || (i < index + MAX_BOARD_LINES && is_drawing(lines_at(lines, i).kind)); i++) {
        const Line line = lines_at(lines, i);
        if (i > index && line.blank_lines > board->row_spacing)
            break;
        if (line.kind == LINE_ROW)
            board_glance_at_row(&more, &line);
    }
    const int label = drawn.rank_labels[grid->ranks - 1];
    const int step = more.rank_labels[0] - label;
    const bool has_king[] = {grid_has_king(grid, SENTE), grid_has_king(grid, GOTE)};
    if (has_second_king(has_king, &more.grid) || more.grid.widths[0] != grid->widths[0])
        return false;
    if (label && more.rank_labels[0])
        return step == 1 || step == -1;
    const bool are_whole = game_of_size(grid->widths[0], grid->ranks) &&
                           game_of_size(more.grid.widths[0], more.grid.ranks);
    return !are_whole && grid->ranks + more.grid.ranks <= game_of(GAME_SHOGI)->ranks;
}

static bool takes_row(const BoardExtent *board, Lines *lines, size_t index) {
    if (index > board->last_row + MAX_BOARD_LINES || game_of_size(board->width, 1))
        return false;
    bool has_text = false;
    for (size_t i = board->last_row + 1; i < index; i++) {
        const LineKind kind = lines_at(lines, i).kind;
        if (kind > LINE_BOOKMARK && kind != LINE_BORDER)
            return false;
        has_text |= kind != LINE_BORDER;
    }
    const bool is_regular =
        board->ranks == 1 || spacing(lines, board->last_row, index) <= board->row_spacing;
    return (is_regular && !has_text) || resumes_after_break(board, lines, index);
}

// A second list of one side is the next problem's, unless it simply goes on from the line above.
static bool takes_list(const BoardExtent *board, Lines *lines, size_t index) {
    PieceList more = {.side = board->list.side};
    const bool adjoins = index == board->end && !lines_at(lines, index).after_blank;
    bool is_parted = false;
    for (size_t i = board->end; i <= index && i < board->end + MAX_BOARD_LINES; i++) {
        const Line line = lines_at(lines, i);
        is_parted |= line.after_blank || (i < index && line.kind != LINE_HAND);
    }
    for (size_t i = index; i < index + MAX_BOARD_LINES; i++) {
        const Line line = lines_at(lines, i);
        const bool is_listed = line.kind == LINE_PIECES || is_bare_piece_list(line.folded);
        const bool ends = i > index && (line.after_blank || (!is_listed && line.kind != LINE_HAND));
        if (ends || (!is_parted && (more.has_side[SENTE] || more.has_side[GOTE])))
            break;
        if (is_listed)
            piece_list_glance(&more, line.folded);
    }
    for (Color color = SENTE; color <= GOTE; color++) {
        const bool goes_on =
            adjoins && (board->list.side == (int)color || board->list.side == NO_COLOR);
        if ((more.has_king[color] && board->list.has_king[color]) ||
            (more.has_side[color] && board->list.has_side[color] && !goes_on))
            return false;
    }
    return true;
}

// Below a board, numbers with no drawing right after them are its own.
static bool takes_frame(const BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    if (line.kind == LINE_FILE_LABELS)
        return index == board->end && line.blank_lines <= board->row_spacing &&
               !adjoins_drawing(lines, index + 1) &&
               (!line.after_blank || !is_drawing(lines_at(lines, index + 1).kind));
    if (index == board->last_row + 1 && line.blank_lines <= board->row_spacing)
        return true;
    return lines_at(lines, index + 1).kind == LINE_ROW ? takes_row(board, lines, index + 1)
                                                       : index == board->end && !line.after_blank;
}

static bool lists_a_king(PieceList list) {
    return list.has_king[SENTE] || list.has_king[GOTE];
}

size_t board_end(Lines *lines, size_t first) {
    BoardExtent board = {.list.side = NO_COLOR};
    size_t index = first;
    for (; index < first + MAX_BOARD_LINES; index++) {
        board_settle_kind(&board, lines, index);
        if (!line_is_of_board(lines_at(lines, index).kind) || !board_takes(&board, lines, index))
            break;
        board_add(&board, lines, index);
    }
    return index;
}

bool board_takes(const BoardExtent *board, Lines *lines, size_t index) {
    const LineKind kind = lines_at(lines, index).kind;
    if (!board_is_begun(board))
        return true;
    // A list with no king is no position, and is left for the record beside it to refuse.
    if (board->is_list)
        return kind == LINE_PIECES ? takes_list(board, lines, index) : !lists_a_king(board->list);
    if (kind == LINE_PIECES)
        return !lines_have_blank(lines, board->end, index) &&
               !lists_a_king(lists_from(lines, index, true));
    return kind == LINE_ROW ? takes_row(board, lines, index) : takes_frame(board, lines, index);
}

void board_add(BoardExtent *board, Lines *lines, size_t index) {
    const Line line = lines_at(lines, index);
    board->end = index + 1;
    if (line.kind == LINE_PIECES)
        piece_list_glance(&board->list, line.folded);
    if (line.kind == LINE_ROW) {
        if (board->ranks == 0) {
            DrawnBoard drawn = {0};
            board_glance_at_row(&drawn, &line);
            board->width = drawn.grid.widths[0];
            board->is_bod = drawn.is_bod;
            board->first_row = index;
        } else if (board->ranks == 1) {
            board->row_spacing = spacing(lines, board->last_row, index);
        }
        board->ranks++;
        board->has_dark_marks |= CONTAINS_ANY(line.folded, "▼", "▾", "🔻");
        board->last_row = index;
    }
    board->is_list = line.kind == LINE_PIECES && board->ranks == 0;
}
