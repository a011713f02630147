// The 12-cell game solved outright, by retrograde analysis. Repetition is a draw.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// The value of every position that play can reach from one.
typedef struct OnerowTable OnerowTable;

// Solving takes no more than this.
enum { ONEROW_MEMORY = 100 << 20 };

// Is it the 12-cell game, with no more pieces than that has?
bool onerow_is_solvable(const Position *pos);

// NULL if out of memory.
OnerowTable *onerow_solve(const Position *root);
void onerow_free(OnerowTable *table);

// Gives the exact score (score.h), 0 for a draw. False if the table lacks the position.
bool onerow_probe(const OnerowTable *table, const Position *pos, int *score);

// The quickest win, the slowest loss, or the draw that leaves the other side most ways to go wrong.
// The table must have the position, and that a playable move.
Move onerow_best_move(const OnerowTable *table, const Position *pos, Random *random);
