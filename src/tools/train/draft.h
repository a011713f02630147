// Positions to learn from. Sente attacks in each, and is to move.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// Starts as {0}.
typedef struct {
    Position *items;
    size_t count, capacity;
} Positions;

// Adds the last positions of so many games that the computer plays against itself, with the winner
// to move. False if out of memory.
bool play_endgames(Positions *endgames, int games);

enum { POOL_SIZE = 4096 };

// Starts as {0}.
typedef struct {
    Position drafts[POOL_SIZE];
} DraftPool;

// In doublings of work.
typedef float Hardness(void *context, const Position *pos);

// A draft starts as one of the endgames, or as pieces scattered round a king. Now and then it is
// changed toward a position that is harder to settle, as a composer would change it.
const Position *next_draft(DraftPool *pool, const Positions *endgames, Hardness *hardness,
                           void *context, Random *random);
