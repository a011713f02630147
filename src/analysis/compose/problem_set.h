// Recognising a problem that has been seen before, also mirrored or with the colours swapped.
#pragma once

#include "base/key_index.h"
#include "rules/position.h"

typedef struct {
    uint64_t check; // a second hash, so that 128 bits must agree
    bool turned, mirrored;
} SeenProblem;

// Starts as {0}. Problems are numbered from 0 as they are added.
typedef struct {
    KeyIndex index;
    SeenProblem *problems;
    size_t capacity;
} ProblemSet;

typedef struct {
    int32_t number;
    bool is_new;
    bool mirrored, swapped; // beside the one that was seen first
} ProblemMatch;

// Finds the problem, or adds it. False if memory is short.
bool problem_set_add(ProblemSet *set, const Position *pos, Color attacker, ProblemMatch *match);
void problem_set_free(ProblemSet *set);
