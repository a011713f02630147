// A position as a list of its pieces: 攻方：２三龍, 玉方：１一玉、２一金. All take folded text.
#pragma once

#include "format/diagram/hand_line.h"
#include "format/diagram/list_syntax.h"
#include "format/stream/grid.h"

// Where the line has hands among its lists.
RowHands piece_list_hands(const char *folded);

// The lines of one list, as far as they are read. Starts as {.side = NO_COLOR}.
typedef struct {
    int side; // the last that was named
    bool has_side[2], has_king[2];
} PieceList;

// Adds a line's pieces to a grid of MAX_GRID_SIDE squares each way.
bool piece_list_read(PieceList *list, const char *folded, Grid *grid, Builder *builder);

// Only notes its sides and kings, and ignores its faults.
void piece_list_glance(PieceList *list, const char *folded);

// Chooses the game, which is shogi unless one is named, and sets out the pieces.
bool piece_list_position(const Grid *grid, Builder *builder, Position *pos);
