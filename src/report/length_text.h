// A mate's length as it may truly be told, with any doubt about it.
#pragma once

#include "rules/record.h"
#include "search/solver.h"

typedef struct {
    char text[96];
} LengthText;

// To follow "mate in": "27", "at most 47", or for a 変長 "25 (17 by the main line)". In Japanese it
// is the whole noun: 27手詰.
LengthText length_text(int plies, int longest, bool shortest);

static inline LengthText solution_length_text(const Solution *solution) {
    return length_text(solution->plies, solution->longest, solution->shortest);
}

// Puts a length, or STATED_NO_MATE, in place of the one that the source stated.
void record_state_length(Record *record, int plies);

// Adds a length note to the last node of the main line, unless it has one. Pictures show its
// Japanese, so it always has that; the English follows where it is the language in use.
void record_add_doubt(Record *record, NodeId last, const char *japanese, const char *english);

// Ends a record that has no line. The length that the source states stays in it, and must not pass
// for a result.
void record_add_open_ending(Record *record, const char *japanese, const char *english);

// Both add a length note to the last move of a mate's line, unless its plies tell all.
void record_add_line_doubt(Record *record, NodeId last, int plies, int longest, bool shortest);
void record_add_length_note(Record *record, NodeId last, const Solution *solution, LengthRule rule);
