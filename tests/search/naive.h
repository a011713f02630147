// Slow and plain answers to check the solver's against, and positions to ask about. Nothing here
// uses the search or its generator of checks.
#pragma once

#include "base/random.h"
#include "search/solver.h"

enum { NAIVE_NO_MATE = -1, NAIVE_GAVE_UP = -2 };

typedef struct {
    Position pos;
    Color attacker;
} Sample;

// The length under best play, if that is at most `limit`, by looking at up to `effort` positions.
int naive_length(const Sample *sample, LengthRule rule, int limit, int effort);

// The strict length at any depth, by listing all that checks can reach, up to `effort` positions.
// `endless` tells whether some line of checks comes round again.
int exhaustive_length(const Sample *sample, int effort, bool *endless);

// Is the line legal, with every attacking move a check, and does it end as the solution says?
bool line_holds(const Sample *sample, LengthRule rule, const Solution *solution);

// Scattered pieces or the end of a random game. Either side attacks, with or without a king, and
// either is to move; the defender often has every spare piece, so that blocks matter.
Sample sample_random(GameId game, Random *random);

// One piece moved, removed, turned or handed over.
Sample sample_mutated(const Sample *sample, Random *random);

Sample sample_mirrored(const Sample *sample);
Sample sample_swapped(const Sample *sample);
Sample sample_after(const Sample *sample, Move move);
