// A board as it is read, row by row, before its size has told the game.
#pragma once

#include "format/builder.h"

enum { MAX_GRID_SIDE = 12 };

// Starts as {0}.
typedef struct {
    Piece cells[MAX_GRID_SIDE][MAX_GRID_SIDE]; // by rank, from the left
    int widths[MAX_GRID_SIDE];
    long lines[MAX_GRID_SIDE];
    int ranks;
    bool has_animals, has_kanji;                   // the pieces are dobutsu's; they are not
    bool has_sente, has_dark_gote, has_light_gote; // the marks ▲, ▼, and ▽ or △
    bool is_bod;
} Grid;

// These add a rank, and a cell to the last rank.
bool grid_add_rank(Grid *grid, Builder *builder);
bool grid_add_cell(Grid *grid, Builder *builder, Piece piece);

// A folded row of a ▲/▽ diagram or of a BOD. A hand beside it is passed over.
bool grid_read_row(Grid *grid, Builder *builder, const char *row);

// It has a bar between cells, where a BOD's has only two.
bool row_is_diagrams(const char *row);

// The number of cells in such a row, or 0 if it cannot be read.
int grid_row_width(const char *row);

// Chooses the game and sets out the pieces.
bool grid_position(const Grid *grid, Builder *builder, Position *pos);
