// From a proof of mate to its length under best play.
#pragma once

#include "search/length/oracle.h"

// `bound` is a length within which the position is known to be mate, by the lenient count. The
// result is exact if the oracle has no effort, and worthless if it gave up.
int shortest_length(LengthOracle *oracle, const Position *pos, int bound);

// A quickest check or a longest defence, for an oracle with an effort.
Move best_move(LengthOracle *oracle, const Position *pos, int bound);

// The bound that holds after a move by which a position with this bound is mate.
int bound_after(const LengthOracle *oracle, const Position *pos, Move move, int bound);
