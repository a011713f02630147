// The diagrams that a repair tries: those in which the line can be played.
#pragma once

#include "analysis/repair/changes.h"

typedef enum { CANDIDATE_OPEN, CANDIDATE_SETTLED, CANDIDATE_TOO_HARD } CandidateState;

typedef struct {
    Changes changes;
    int cost; // lower for what a composer would try first
    int number;
    CandidateState state;
    uint64_t nodes; // spent on it
} Candidate;

// Starts as {0}.
typedef struct {
    Candidate *list;
    size_t capacity;
    int count;
} Candidates;

// Adds each that has one change, or one more than `first` if that is not NULL. False if memory is
// short.
bool candidates_add(Candidates *candidates, const Intention *given, const Candidate *first);

// Fewest pieces first, and then by cost.
void candidates_sort(Candidates *candidates);
