// A mate's length as it may truly be told, with any doubt about it.
#pragma once

#include "rules/record.h"
#include "search/solver.h"

typedef struct {
    char text[64];
} LengthText;

// To follow "mate in": "27", "at most 47", or for a 変長 "25 (17 by the main line)".
LengthText length_text(int plies, int longest, bool shortest);

static inline LengthText solution_length_text(const Solution *solution) {
    return length_text(solution->plies, solution->longest, solution->shortest);
}

// Adds a length note to the last move of the mate's line, unless its plies tell all.
void record_add_length_note(Record *record, NodeId last, const Solution *solution, LengthRule rule);
