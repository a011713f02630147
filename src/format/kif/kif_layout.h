// The lines of one diagram, BOD, KIF or KI2, and where its parts stand among them.
#pragma once

#include "format/diagram/board_rows.h"
#include "format/stream/lines.h"

typedef struct {
    Builder *builder;
    Lines *lines;
    size_t count;
    DrawnBoard board;
    Grid listed;                  // the pieces of a position that is a list
    size_t first_row, first_move; // indexes; `count` if there is none
    size_t first_list, title, handicap;
    int turn;
    bool has_heading;
} KifLayout;

// Errors are blamed on this line from now on.
static inline Line layout_line(const KifLayout *layout, size_t index) {
    const Line line = lines_at(layout->lines, index);
    layout->builder->line = line.number;
    return line;
}

static inline bool layout_is_list(const KifLayout *layout) {
    return layout->board.grid.ranks == 0 && layout->first_list < layout->count;
}

static inline bool layout_has_board(const KifLayout *layout) {
    return layout->board.grid.ranks > 0 || layout_is_list(layout);
}
