// Boards for the screen, with coordinates and hands.
#pragma once

#include "report/request/options.h"

typedef struct {
    BoardStyle style;
    Notation notation;
    bool colored;
} BoardLook;

// `last` is the move to set in bold, or NO_MOVE.
void board_draw(const Position *pos, Move last, BoardLook look, Buffer *out);

// How many pieces of each side cover each square (利き).
void board_draw_control(const Position *pos, BoardLook look, Buffer *out);
