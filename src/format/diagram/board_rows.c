#include "format/diagram/board_rows.h"

#include "format/diagram/hand_line.h"
#include "format/text/text.h"

static bool take_empty_mark(const char **text) {
    return text_take(text, "・") || TAKE_ANY(text, ".", "·", "□", "_", "口", "•", "⋅");
}

static bool is_box_drawing(int32_t code) {
    return code >= 0x2500 && code < 0x2580;
}

static bool is_dash(int32_t code) {
    return code == '-' || code == '=' || code == '_' || code == 0x2500 || code == 0x2501 ||
           code == 0x2550 || code == 0x30FC || code == 0x203E || code == 0xFFE3;
}

// False if the line has anything but dashes and joints, or too few dashes to be a line.
static bool measure_rule(const char *text, int *joints) {
    int dashes = 0;
    bool has_only_bars = true; // as |_|_|_| and |-|-| have, which are rows
    bool has_run = false;
    for (int32_t last = 0; *text;) {
        const int32_t code = text_next_code(&text);
        if (!is_dash(code) && !is_box_drawing(code) && (code > 0x7F || !strchr("+|: ", code)))
            return false;
        dashes += is_dash(code);
        *joints += !is_dash(code) && code != ' ';
        has_only_bars &= is_dash(code) || code == '|' || code == ' ';
        has_run |= is_dash(code) && code != '_' && (code == last || code != '-');
        last = code;
    }
    return (dashes >= 2 || *joints >= 3) && (*joints == 0 || !has_only_bars || has_run);
}

bool is_border_line(const char *folded) {
    int joints = 0;
    const char *start = folded;
    return TAKE_ANY(&start, "+--", "+─", "|--", "|:-", "┌", "├", "└") ||
           (measure_rule(folded, &joints) && joints > 0);
}

bool is_plain_rule(const char *folded) {
    int joints = 0;
    return measure_rule(folded, &joints) && joints == 0;
}

static bool take_label_filler(const char **text) {
    if (TAKE_ANY(text, "筋", "・", "、", "【", "】"))
        return true;
    const int32_t code = text_next_code(text);
    return is_dash(code) || is_box_drawing(code) ||
           (code < 0x80 && strchr(" \t|+\\/()[],.:", code));
}

// Returns how many, or 0 unless the line is numbers, with a caption after them at most.
static int take_file_labels(const char *text, int *labels, bool *is_spaced) {
    int count = 0;
    const char *digits = text + strcspn(text, "0123456789");
    const size_t run = strspn(digits, "0123456789");
    *is_spaced = run < 2 || (run == 2 && *digits == '1' && digits[1] <= '2' &&
                             strpbrk(digits + run, "0123456789"));
    for (const char *cursor = text; *text && count <= MAX_GRID_SIDE; text = cursor) {
        if (count >= 3 && length_remark_take(&(const char *){text}) >= 0)
            break;
        if (is_digit(*text)) {
            labels[count++] = *is_spaced ? text_take_number(&cursor) : *cursor++ - '0';
            if (labels[count - 1] < 1 || labels[count - 1] > MAX_GRID_SIDE)
                return 0;
            continue;
        }
        const int numeral = numeral_take(&cursor);
        if (numeral > 0)
            labels[count++] = numeral;
        else if (!take_label_filler(&cursor))
            return count >= 3 && *is_spaced && text[-1] == ' ' && (unsigned char)*text > 0x7F
                       ? count
                       : 0;
    }
    return count;
}

int file_label_count(const char *folded, bool *is_spaced) {
    int labels[MAX_GRID_SIDE + 1];
    const int count = take_file_labels(folded, labels, is_spaced);
    int steps = 0;
    for (int i = 1; i < count; i++)
        steps += labels[i] - labels[i - 1] == 1 || labels[i] - labels[i - 1] == -1;
    return count >= 2 && 2 * steps >= count - 1 ? count : 0; // one with a slip is still labels
}

bool board_read_file_labels(DrawnBoard *board, Builder *builder, const char *folded) {
    int labels[MAX_GRID_SIDE + 1] = {0};
    bool is_spaced = false;
    const int count = take_file_labels(folded, labels, &is_spaced);
    if (board->file_label_count && memcmp(labels, board->file_labels, sizeof labels) != 0)
        return error_set(builder->error, "the files are numbered otherwise in line %ld",
                         board->file_label_line);
    memcpy(board->file_labels, labels, sizeof labels);
    board->file_label_count = count;
    board->file_label_line = builder->line;
    return true;
}

// A part of a board may be left open at its side: ・ ・v玉|一, or with no bar at all.
static bool is_open_row(const char *text) {
    int cells = 0;
    bool is_telling = false; // and so not a hand
    for (const char *next = text;; cells++, text = next = text_skip_blanks(next)) {
        const bool is_empty = take_empty_mark(&next);
        const bool has_v = !is_empty && TAKE_ANY(&next, "v");
        const bool has_mark = !is_empty && side_mark_take(&next) != NO_COLOR;
        if (!is_empty && !piece_name_take(&next))
            break;
        is_telling |= is_empty || has_v || (has_mark && (cells > 0 || *next == '|'));
    }
    if (*text == '|')
        return is_telling && !hand_line_parse(text + 1, &(HandLine){0});
    return is_telling && cells >= 3 && (text[-1] == ' ' || (unsigned char)*text >= 0x80) &&
           rank_label_take(&text) > 0 && !*text;
}

static int count_bars(const char *text) {
    int bars = 0;
    for (; *text; text++)
        bars += *text == '|';
    return bars;
}

bool is_row_line(const char *folded) {
    if (*folded == '|' || row_hands(folded).left || is_open_row(folded))
        return true;
    return rank_label_take(&folded) > 0 && *folded == '|' && count_bars(folded) >= 2;
}

// A BOD leaves sente's pieces unmarked. In a diagram, that could hide a lost ▽.
static bool read_piece(DrawnBoard *board, Builder *builder, const char **text, bool needs_mark) {
    const char *start = *text;
    int color = side_mark_take(text);
    board->has_sente |= color == SENTE;
    if (color == GOTE)
        *(starts_with_dark_gote_mark(start) ? &board->has_dark_gote : &board->has_light_gote) =
            true;
    if (color == NO_COLOR && TAKE_ANY(text, "v", "↓")) {
        color = GOTE;
        board->has_v = true;
    } else if (color == NO_COLOR && (TAKE_ANY(text, "^", "↑") || !needs_mark)) {
        color = SENTE;
    }
    *text = text_skip_blanks(*text);
    const PieceName *name = piece_name_take(text);
    if (!name || (color == NO_COLOR && !board->unmarked.line)) {
        error_set(name ? &board->unmarked : builder->error,
                  name ? N_("rank %d: \"%s\" needs ▲ or ▽") : N_("rank %d: \"%s\" is not a piece"),
                  board->grid.ranks, text_excerpt(start, strcspn(start, "| ")).text);
        board->unmarked.line = builder->line;
    }
    if (!name)
        return false;
    grid_note_name(&board->grid, name);
    return grid_add_cell(&board->grid, builder, piece_of(color == GOTE ? GOTE : SENTE, name->kind));
}

static bool read_cell(DrawnBoard *board, Builder *builder, const char **text, bool needs_mark) {
    return **text == '|' || take_empty_mark(text) ? grid_add_cell(&board->grid, builder, NO_PIECE)
                                                  : read_piece(board, builder, text, needs_mark);
}

static bool take_label(DrawnBoard *board, Builder *builder, const char **text) {
    int *label = &board->rank_labels[board->grid.ranks - 1];
    const int found = rank_label_take(text);
    if (found > 0 && *label > 0 && found != *label)
        return error_set(builder->error, "the row is labelled both %d and %d", *label, found);
    *label = found > 0 ? found : *label;
    return true;
}

// How many columns the row, as it was written, has from `at` in its folded text to its end.
static int columns_from(const Line *row, const char *at) {
    const char *written = row->text + row->length;
    int columns = 0;
    while (*at && written > row->text) {
        text_next_code(&at);
        const char *end = written;
        while (--written > row->text && (*written & 0xC0) == 0x80)
            continue;
        columns += end - written < 3 || text_starts(written, "･") ? 1 : 2;
    }
    return columns;
}

// A BOD's cells have one width, so a blank one shows in the columns where the others end.
static void insert_blank_cells(Grid *grid, const Line *row, const char *start, const int *ends,
                               const char *bar) {
    const int rank = grid->ranks - 1;
    const int count = grid->widths[rank];
    const int whole = columns_from(row, start);
    const int width = whole - columns_from(row, bar);
    for (int pitch = 3; pitch <= 4 && width != 3 * count; pitch++) {
        Piece cells[MAX_GRID_SIDE] = {0};
        bool fits = width % pitch == 0 && width / pitch <= MAX_GRID_SIDE;
        for (int i = 0, last = 0; i < count && fits; i++) {
            const int end = whole - columns_from(row, start + ends[i]);
            fits = end % pitch == 0 && end > last && end <= width;
            if (fits)
                cells[end / pitch - 1] = grid->cells[rank][i];
            last = end;
        }
        if (fits) {
            memcpy(grid->cells[rank], cells, sizeof cells);
            grid->widths[rank] = width / pitch;
            return;
        }
    }
}

static bool is_label_next(const char *text) {
    return rank_label_take(&text) > 0 && (!*text || *text == '|');
}

static bool read_bod_row(DrawnBoard *board, Builder *builder, const Line *row, const char *start,
                         bool has_hand) {
    Grid *grid = &board->grid;
    int ends[MAX_GRID_SIDE] = {0}; // of the cells, as offsets from `start`
    const char *text = text_skip_blanks(start);
    board->is_bod = true;
    for (; *text && *text != '|' && !is_label_next(text); text = text_skip_blanks(text)) {
        if (!read_cell(board, builder, &text, false))
            return false;
        ends[grid->widths[grid->ranks - 1] - 1] = (int)(text - start);
    }
    if (*text == '|' && !board->is_open[grid->ranks - 1] && strstr(start, "  "))
        insert_blank_cells(grid, row, start, ends, text);
    text += *text == '|';
    if (!take_label(board, builder, &text))
        return false;
    return !*text || has_hand || line_hands(text, LINE_TEXT).certainty == HAND_ABSENT ||
           error_set(builder->error,
                     "rank %d: \"%s\" could be a hand: write it as ▲持駒:… or ▽持駒:…", grid->ranks,
                     text_excerpt(text, strlen(text)).text);
}

// The rank's number may have a cell of its own, and the last cell may lack its bar.
static bool read_diagram_row(DrawnBoard *board, Builder *builder, const char *text,
                             const char *end) {
    for (text = text_skip_blanks(text); text < end;
         text = text_skip_blanks(text + (*text == '|'))) {
        if (is_label_next(text) ? !take_label(board, builder, &text)
                                : !read_cell(board, builder, &text, true))
            return false;
        text = text_skip_blanks(text);
        if (*text && *text != '|')
            return error_set(builder->error, "rank %d: expected | before \"%s\"", board->grid.ranks,
                             text_excerpt(text, strcspn(text, "|")).text);
    }
    return take_label(board, builder, &text);
}

bool board_read_row(DrawnBoard *board, Builder *builder, const Line *row) {
    const RowHands hands = row_hands(row->folded);
    const char *text = hands.left ? strchr(row->folded, '|') : row->folded;
    if (!grid_add_rank(&board->grid, builder) || !take_label(board, builder, &text))
        return false;
    const bool is_open = *text != '|';
    board->is_open[board->grid.ranks - 1] = is_open;
    if (count_bars(text) + is_open <= 2)
        return read_bod_row(board, builder, row, text + !is_open, hands.right != NULL);
    return read_diagram_row(board, builder, text + !is_open,
                            hands.right ? strrchr(text, '|') + 1 : text + strlen(text));
}

void board_glance_at_row(DrawnBoard *board, const Line *row) {
    Error unused;
    board_read_row(board, &(Builder){.error = &unused}, row);
}

// Where the left edge is not drawn, a blank first cell looks like indentation.
static void restore_first_cells(DrawnBoard *board) {
    Grid *grid = &board->grid;
    int width = 0;
    for (int rank = 0; rank < grid->ranks; rank++)
        width = board->is_open[rank] ? grid->widths[rank] : width;
    for (int rank = 0; rank < grid->ranks; rank++)
        if (grid->widths[rank] != width - !board->is_open[rank])
            return;
    for (int rank = 0; rank < grid->ranks; rank++) {
        if (board->is_open[rank])
            continue;
        memmove(grid->cells[rank] + 1, grid->cells[rank], (size_t)grid->widths[rank]++);
        grid->cells[rank][0] = NO_PIECE;
    }
}

int board_finish(DrawnBoard *board, Builder *builder) {
    const bool has_triangles = board->has_sente || board->has_dark_gote || board->has_light_gote;
    if (board->unmarked.line && (has_triangles || !board->has_v)) {
        builder->line = board->unmarked.line;
        *builder->error = board->unmarked;
        return false;
    }
    if (!board->is_bod)
        restore_first_cells(board);
    const int width = grid_width(&board->grid, builder);
    if (width && board->has_dark_gote && board->has_light_gote && !board->has_sente)
        return error_set(builder->error,
                         "▼ beside △ or ▽ could be either side: mark sente's pieces ▲");
    return width;
}
