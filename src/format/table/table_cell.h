// Writing a cell of a table, so that a spreadsheet and our own reader both show the
// text as it is.
#pragma once

#include "base/buffer.h"

// What a spreadsheet would run as a formula, or rewrite as a number or a date, gets a ' in front,
// and what would be table syntax is quoted. Control characters but the tab become spaces.
void table_cell_add(Buffer *out, const char *text);

// A cell that has been read, without that '.
const char *table_cell_text(const char *cell);
