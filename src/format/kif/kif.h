// The parts of the reader of diagrams, BOD, KIF and KI2.
#pragma once

#include "format/sheet/sheet_read.h"
#include "format/stream/parsers.h"

// What went before the record's start, as its moves may refer to it, and the moves that notes may
// refer to. Starts as {0}.
typedef struct {
    int plies;           // that its numbers count
    Move move;           // for 同; only the destination means anything
    bool may_start_late; // it has a board, and does not say how many plies led there
    MarkedMoves marked;  // for the notes of a sheet
} Prelude;

// These read a LINE_MOVES, a LINE_SUMMARY, a LINE_VARIATION and a LINE_PLAYED.
bool kif_moves_read(Builder *builder, const char *folded, Prelude *prelude);
bool kif_summary_read(Builder *builder, const char *folded);
bool kif_variation_read(Builder *builder, const char *folded, const Prelude *prelude);
void kif_played_read(Builder *builder, const char *folded, Prelude *prelude);
