// Tables of problems, as spreadsheets and scripts save them.
#pragma once

#include "format/stream/builder.h"
#include "format/stream/lines.h"

// Starts as {0}: no table is being read.
typedef struct {
    char delimiter;
    Buffer names, cells; // each terminated, one after another
    size_t name_count, cell_count;
    bool lacks_sfen_name; // so the position was found by its look
    size_t sfen_column;   // there
} Table;

// Splits the next row into `cells`, and returns its number of lines: a quoted cell may span
// several.
size_t table_split(Table *table, Lines *lines);

// The row just split names the columns.
void table_take_names(Table *table);

// The row just split is the first of a table that does not name its columns.
void table_make_names(Table *table);

bool table_row_is_empty(const Table *table);
bool table_row_read(Builder *builder, const Table *table);

// The header under which a column's or a JSON member's value is kept: 作品名 for title.
const char *column_header(const char *name);

// Keeps a stated length, which may be empty.
bool column_plies_read(Builder *builder, const char *value);

bool column_game_read(Builder *builder, const char *value);

void table_free(Table *table);
