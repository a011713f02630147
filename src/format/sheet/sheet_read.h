// Reading what a sheet has beyond KI2: lettered notes and remarks. Its head and its main line are
// read as those of any record are.
#pragma once

#include "format/sheet/marks.h"
#include "format/stream/builder.h"
#include "format/stream/lines.h"

// The moves that bear marks. Starts as {0}; `nodes` is to be freed.
typedef struct {
    NodeId *nodes; // by mark: 1 more than the node that the move follows, or 0
    size_t count, capacity;
} MarkedMoves;

// Skips what lies between two moves, and remembers a mark on the next, which follows `parent`.
// Lack of memory fails the record.
void marked_moves_skip(MarkedMoves *marked, Record *record, NodeId parent, const char **text);

// False for a signature that is a sheet's of a later version.
bool sheet_signature_check(const char *folded, Error *error);

// What the line is to a sheet that has its main line above it: LINE_MOVES if it goes on with that,
// LINE_NOTE, or else its own kind.
LineKind sheet_line_kind(const Line *line, const Line *above);

// Reads the LINE_NOTE at `*index`, and leaves that at its last line. False if it cannot be played,
// and has been kept as a comment.
bool sheet_note_read(Builder *builder, MarkedMoves *marked, Lines *lines, size_t *index,
                     size_t count);
