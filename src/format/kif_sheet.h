// The lines of one diagram, BOD, KIF or KI2, and where its parts stand among them.
#pragma once

#include "format/grid.h"
#include "format/lines.h"
#include "format/side_lines.h"

typedef struct {
    Builder *builder;
    Lines *lines;
    size_t count;
    Grid grid;
    size_t first_row, first_move; // indexes; `count` if there is none
    size_t hands[2];              // likewise
    HandLine hand_lines[2];       // what they say
    size_t title, handicap;
    int turn;
    bool has_heading;
} Sheet;

// Errors are blamed on this line from now on.
static inline Line sheet_line(const Sheet *sheet, size_t index) {
    const Line line = lines_at(sheet->lines, index);
    sheet->builder->line = line.number;
    return line;
}

// Notes the one or two hands at `text`, which is in the line `index`.
bool sheet_note_hands(Sheet *sheet, const char *text, size_t index);

// The board must be on `pos` already.
bool sheet_read_hands(const Sheet *sheet, Position *pos, StartFacts *facts);
