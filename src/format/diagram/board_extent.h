// Which lines belong to one board, drawn or listed. Its size does not tell, as it may be a part.
#pragma once

#include "format/diagram/board_rows.h"
#include "format/diagram/piece_list.h"
#include "format/stream/lines.h"

// Starts as {.list.side = NO_COLOR}.
typedef struct {
    int ranks, width;
    bool is_bod, has_dark_marks;
    PieceList list;
    bool is_list;
    size_t end;                 // after its last line
    size_t first_row, last_row; // indexes
    int row_spacing;            // how many lines, blank or not, part its first two rows
} BoardExtent;

static inline bool board_is_begun(const BoardExtent *board) {
    return board->ranks > 0 || board->is_list;
}

// Gives the line the kind of a board's line, if only its neighbours show it to be one.
void board_settle_kind(const BoardExtent *board, Lines *lines, size_t index);

// Is the row, border, numbering or list at `index` this board's, and not the next one's?
bool board_takes(const BoardExtent *board, Lines *lines, size_t index);
void board_add(BoardExtent *board, Lines *lines, size_t index);

// After the lines that follow one another from `first` as one board.
size_t board_end(Lines *lines, size_t first);
