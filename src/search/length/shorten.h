// From a proof of mate to its length under best play.
//
// A first proof wanders, so the length that it shows is only a bound. An exact oracle lowers the
// bound until a quicker mate is refuted. On a long work that refutation is out of reach, so an
// oracle with an effort walks the proof instead, and mends it from its far end, where the questions
// are small.
#pragma once

#include "search/length/oracle.h"

// `bound` is a length within which the position is known to be mate, by the lenient count. The
// result is exact if the oracle has no effort, and worthless if it gave up.
int shortest_length(LengthOracle *oracle, const Position *pos, int bound);

// The same for a caller that has no use for a length of `alpha` or less: such a result is a bound.
int length_above(LengthOracle *oracle, const Position *pos, int bound, int alpha);

// A quickest check or a longest defence, for an oracle with an effort.
Move best_move(LengthOracle *oracle, const Position *pos, int bound);

// The bound that holds after a move by which a position with this bound is mate.
int bound_after(const LengthOracle *oracle, const Position *pos, Move move, int bound);
