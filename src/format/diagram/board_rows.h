// The lines that draw a board in a ▲/▽ diagram or a BOD: rows, borders and the files' numbers.
#pragma once

#include "format/stream/grid.h"
#include "format/stream/line.h"

// A board as it is drawn. Starts as {0}.
typedef struct {
    Grid grid;
    int rank_labels[MAX_GRID_SIDE]; // 0 where a row has none
    bool is_open[MAX_GRID_SIDE];    // the row has no bar before its first cell
    int file_labels[MAX_GRID_SIDE + 1];
    int file_label_count;
    long file_label_line;
    bool has_sente, has_dark_gote, has_light_gote, has_v; // the marks ▲, ▼, ▽ or △, and v
    Error unmarked; // about the first piece of a diagram that has no mark, if it has a line
    bool is_bod;
} DrawnBoard;

// These tell a folded line's kind.
bool is_row_line(const char *folded);
bool is_border_line(const char *folded);

// A horizontal line with no corner or crossing, which may as well part two problems.
bool is_plain_rule(const char *folded);

// How many files the line numbers. `is_spaced` tells whether anything parts the numbers.
int file_label_count(const char *folded, bool *is_spaced);

// A hand beside the row is passed over.
bool board_read_row(DrawnBoard *board, Builder *builder, const Line *row);
bool board_read_file_labels(DrawnBoard *board, Builder *builder, const char *folded);

// Adds a row for a look at the board, and ignores its faults.
void board_glance_at_row(DrawnBoard *board, const Line *row);

// After the last row: checks the marks, and returns the board's width, or 0 with the error.
int board_finish(DrawnBoard *board, Builder *builder);
