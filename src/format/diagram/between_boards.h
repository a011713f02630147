// Whether a line between two boards goes with the upper or the lower. Hands are written above a
// board and below it, so blank lines, titles and the count of hands must tell.
#pragma once

#include "format/diagram/hand_line.h"
#include "format/stream/lines.h"

// What the upper record has so far.
typedef struct {
    size_t end; // of the lines that are its own
    bool has_numbered_title, has_dark_marks;
    HandCertainty held[2];
    bool has_sente_above;
} UpperRecord;

typedef enum {
    GOES_UP,
    GOES_DOWN,
    GOES_EITHER_WAY,
    GOES_WITH_NEIGHBOURS, // it tells nothing that the upper record lacks
} Belonging;

// Counts a line's hands as the record's.
void upper_record_add(UpperRecord *upper, const LineHands *hands, bool is_above_board);

// The first line after `index` that is of a board or of moves, or ends the record.
size_t gap_end(Lines *lines, size_t index);

// `next` is where the lower board begins, or 0 if there is none.
Belonging hand_belonging(Lines *lines, const UpperRecord *upper, size_t index, size_t next,
                         const LineHands *hands);

// For another line that describes the position, such as the turn.
bool line_goes_up(Lines *lines, const UpperRecord *upper, size_t index, size_t next);
