#include "format/stream/grid.h"

#include "rules/setup.h"

#include <string.h>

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

bool grid_has_king(const Grid *grid, Color color) {
    return memchr(grid->cells, piece_of(color, KING), sizeof grid->cells) != NULL;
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

int grid_width(const Grid *grid, Builder *builder) {
    const int files = usual_width(grid);
    for (int rank = 0; rank < grid->ranks; rank++) {
        builder->line = grid->lines[rank];
        if (grid->widths[rank] != files)
            return error_set(builder->error, "rank %d has %d squares, not %d", rank + 1,
                             grid->widths[rank], files);
    }
    builder->line = grid->lines[0];
    return files > 0 ? files : error_set(builder->error, "the board has no squares");
}

bool grid_place(const Grid *grid, GridAxis files, GridAxis ranks, const Rules *rules,
                Builder *builder, Position *pos) {
    const Game *game = &rules->game;
    if (game->id == GAME_DOBUTSU ? grid->has_kanji : grid->has_animals)
        return error_set(builder->error, "the board has pieces that are not those of %s",
                         game->name);
    *pos = position_empty(rules);
    for (int row = 0; row < grid->ranks; row++) {
        for (int column = 0; column < grid->widths[row]; column++) {
            const Piece piece = grid->cells[row][column];
            if (!piece)
                continue;
            const int file = files.first + column * files.step;
            const int rank = ranks.first + row * ranks.step;
            const Square square = square_at(rules, file, rank);
            if (square != NO_SQUARE && rules_has_kind(rules, piece_kind(piece))) {
                position_put(pos, square, piece);
                continue;
            }
            builder->line = grid->lines[row];
            if (square == NO_SQUARE)
                return error_set(builder->error, "%s has no square on file %d, rank %d", game->name,
                                 file, rank);
            return ERROR_SET_TERMS(builder->error, "rank %d: %s has no %s", rank, game->name,
                                   piece_term(game_of(GAME_SHOGI), piece_kind(piece)));
        }
    }
    return true;
}

bool grid_position(const Grid *grid, Builder *builder, Position *pos) {
    const int files = grid_width(grid, builder);
    const Rules *rules = files ? builder_rules(builder, files, grid->ranks) : NULL;
    return rules && grid_place(grid, (GridAxis){files, -1}, (GridAxis){1, 1}, rules, builder, pos);
}
