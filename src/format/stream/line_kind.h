// Telling from one line what it is, and so which format it belongs to.
#pragma once

#include "format/diagram/captions.h"
#include "format/stream/line.h"

// Takes the line folded, and without blanks at either end.
LineKind line_kind(const char *folded);

// Lines of these kinds are known without folding, and never need it.
bool line_is_verbatim(const char *text);

// Moves after 正解, 作意 or 解答, or after USI's "moves".
bool line_is_answer(const char *folded);

// The number that begins the line, if a space or a dot follows it as one does a move's; else -1.
int move_number_of(const char *folded);

// Where a row of cells has a position: the delimiter is 0 if it has none, or nothing else.
typedef struct {
    char delimiter;
    size_t column;
} PositionCell;
PositionCell position_cell(const char *folded);

// Does a cell hold a position, if quotes are taken for plain characters?
bool has_position_in_cell(const char *text, char delimiter);

// What parts the cells of a row that has a cell "sfen"; 0 if it has none.
char columns_delimiter(const char *text);

// Is it surely one more row of a table with this delimiter, which is 0 outside a table?
bool line_is_plain_row(const char *text, char delimiter);
