#include "format/grid.h"

#include "format/side_lines.h"
#include "format/text.h"
#include "rules/setup.h"

bool grid_add_rank(Grid *grid, Builder *builder) {
    if (grid->ranks == MAX_GRID_SIDE)
        return error_set(builder->error, "the board has more ranks than any game's");
    grid->lines[grid->ranks++] = builder->line;
    return true;
}

bool grid_add_cell(Grid *grid, Builder *builder, Piece piece) {
    int *width = &grid->widths[grid->ranks - 1];
    if (*width == MAX_GRID_SIDE)
        return error_set(builder->error, "rank %d has more squares than any game's", grid->ranks);
    grid->cells[grid->ranks - 1][(*width)++] = piece;
    return true;
}

static bool take_empty_mark(const char **text) {
    return text_take(text, "・") || text_take(text, ".") || text_take(text, "·") ||
           text_take(text, "□");
}

// A BOD leaves sente's pieces unmarked. In a diagram, that would hide a lost ▽.
static bool read_piece(Grid *grid, Builder *builder, const char **text, bool needs_mark) {
    const char *start = *text;
    int color = side_mark_take(text);
    grid->has_sente |= color == SENTE;
    if (color == GOTE)
        *(starts_with_dark_gote_mark(start) ? &grid->has_dark_gote : &grid->has_light_gote) = true;
    if (color == NO_COLOR && (text_take(text, "v") || text_take(text, "V")))
        color = GOTE;
    else if (color == NO_COLOR && (text_take(text, "^") || !needs_mark))
        color = SENTE;
    *text = text_skip_blanks(*text);
    const PieceName *name = piece_name_take(text);
    if (!name || color == NO_COLOR)
        return error_set(builder->error, "rank %d: \"%s\" %s", grid->ranks,
                         text_excerpt(start, strcspn(start, "| ")).text,
                         name ? "needs ▲ or ▽" : "is not a piece");
    grid->has_animals |= name->is_animal;
    grid->has_kanji |= !name->is_animal;
    return grid_add_cell(grid, builder, piece_of((Color)color, name->kind));
}

static bool read_bod_row(Grid *grid, Builder *builder, const char *text, bool has_hand) {
    grid->is_bod = true;
    for (text = text_skip_blanks(text); *text && *text != '|'; text = text_skip_blanks(text))
        if (take_empty_mark(&text) ? !grid_add_cell(grid, builder, NO_PIECE)
                                   : !read_piece(grid, builder, &text, false))
            return false;
    const char *beside = *text ? past_rank_label(text + 1) : text;
    return has_hand || !is_bare_hand(beside) ||
           error_set(builder->error, "rank %d: \"%s\" beside the board needs 持駒 before it",
                     grid->ranks, text_excerpt(beside, strlen(beside)).text);
}

// After the last bar there may be the rank's number, or a cell whose own bar was left off.
static bool read_diagram_row(Grid *grid, Builder *builder, const char *text, const char *end) {
    for (text = text_skip_blanks(text); text < end;
         text = text_skip_blanks(text + (*text == '|'))) {
        if (!*past_rank_label(text))
            break;
        if (*text == '|' || take_empty_mark(&text) ? !grid_add_cell(grid, builder, NO_PIECE)
                                                   : !read_piece(grid, builder, &text, true))
            return false;
        text = text_skip_blanks(text);
        if (*text && *text != '|')
            return error_set(builder->error, "rank %d: expected | before \"%s\"", grid->ranks,
                             text_excerpt(text, strcspn(text, "|")).text);
    }
    return true;
}

bool row_is_diagrams(const char *row) {
    int bars = *row != '|' && !row_hands(row).left; // the first may be left off
    for (; *row; row++)
        bars += *row == '|';
    return bars > 2;
}

bool grid_read_row(Grid *grid, Builder *builder, const char *row) {
    const RowHands hands = row_hands(row);
    const bool is_diagram = row_is_diagrams(row);
    const char *end = hands.right ? strrchr(row, '|') + 1 : row + strlen(row);
    row = hands.left ? strchr(row, '|') : row;
    row += *row == '|';
    return grid_add_rank(grid, builder) &&
           (is_diagram ? read_diagram_row(grid, builder, row, end)
                       : read_bod_row(grid, builder, row, hands.right != NULL));
}

int grid_row_width(const char *row) {
    Grid grid = {0};
    Error unused;
    return grid_read_row(&grid, &(Builder){.error = &unused}, row) ? grid.widths[0] : 0;
}

// The width that most ranks have, so that the odd one out is blamed.
static int usual_width(const Grid *grid) {
    int votes[MAX_GRID_SIDE + 1] = {0};
    int usual = grid->widths[0];
    for (int rank = 0; rank < grid->ranks; rank++)
        if (++votes[grid->widths[rank]] > votes[usual])
            usual = grid->widths[rank];
    return usual;
}

bool grid_position(const Grid *grid, Builder *builder, Position *pos) {
    const int files = usual_width(grid);
    for (int rank = 0; rank < grid->ranks; rank++) {
        builder->line = grid->lines[rank];
        if (grid->widths[rank] != files)
            return error_set(builder->error, "rank %d has %d squares, not %d", rank + 1,
                             grid->widths[rank], files);
    }
    builder->line = grid->lines[0];
    if (files == 0)
        return error_set(builder->error, "the board has no squares");
    if (grid->has_dark_gote && grid->has_light_gote && !grid->has_sente)
        return error_set(builder->error,
                         "▼ beside △ or ▽ could be either side: mark sente's pieces ▲");
    const Rules *rules = builder_rules(builder, files, grid->ranks);
    if (!rules)
        return false;
    if (rules->game.id == GAME_DOBUTSU ? grid->has_kanji : grid->has_animals)
        return error_set(builder->error, "the board has pieces that are not those of %s",
                         rules->game.name);
    *pos = position_empty(rules);
    for (Square square = 0; square < rules->squares; square++) {
        const Piece piece = grid->cells[square / files][square % files];
        if (piece && !rules_has_kind(rules, piece_kind(piece))) {
            builder->line = grid->lines[square / files];
            return error_set(builder->error, "rank %d: %s has no %s", square / files + 1,
                             rules->game.name,
                             game_of(GAME_SHOGI)->pieces[piece_kind(piece)].english);
        }
        if (piece)
            position_put(pos, square, piece);
    }
    return true;
}
