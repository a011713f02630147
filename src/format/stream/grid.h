// A board as it is read, row by row, before its size has told the game.
#pragma once

#include "format/stream/builder.h"

enum { MAX_GRID_SIDE = 12 };

// Starts as {0}.
typedef struct {
    Piece cells[MAX_GRID_SIDE][MAX_GRID_SIDE]; // by rank, from the left
    int widths[MAX_GRID_SIDE];
    long lines[MAX_GRID_SIDE];
    int ranks;
    bool has_animals, has_kanji; // the pieces are dobutsu's; they are not
} Grid;

// These add a rank, and a cell to the last rank.
bool grid_add_rank(Grid *grid, Builder *builder);
bool grid_add_cell(Grid *grid, Builder *builder, Piece piece);

static inline void grid_note_name(Grid *grid, const PieceName *name) {
    *(name->is_animal ? &grid->has_animals : &grid->has_kanji) = true;
}

bool grid_has_king(const Grid *grid, Color color);

// The number of cells in every rank; 0, with the error, if they differ or have none.
int grid_width(const Grid *grid, Builder *builder);

// The files of the cells from the left, or the ranks from the top.
typedef struct {
    int first, step;
} GridAxis;

// Sets out the pieces on a board of those rules.
bool grid_place(const Grid *grid, GridAxis files, GridAxis ranks, const Rules *rules,
                Builder *builder, Position *pos);

// For a whole board seen from sente's side: chooses the game and sets out the pieces.
bool grid_position(const Grid *grid, Builder *builder, Position *pos);
