// The parts of the reader of diagrams, BOD, KIF and KI2.
#pragma once

#include "format/parsers.h"

// Reads a LINE_MOVES, a LINE_SUMMARY or a LINE_VARIATION. `*skipped` starts at 0: it is how many
// plies the record's numbers count before its start.
bool kif_moves_read(Builder *builder, const char *folded, int *skipped);
bool kif_summary_read(Builder *builder, const char *folded);
bool kif_variation_read(Builder *builder, const char *folded, int skipped);
