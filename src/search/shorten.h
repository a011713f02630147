// From a proof of mate to its length under best play.
#pragma once

#include "search/gauge.h"

// `bound` is a length within which the position is known to be mate, by the lenient count. The
// result is exact if the gauge has no effort, and worthless if it gave up.
int shortest_length(Gauge *gauge, const Position *pos, int bound);

// A quickest check or a longest defence, for a gauge with an effort.
Move best_move(Gauge *gauge, const Position *pos, int bound);

// The bound that holds after a move by which a position with this bound is mate.
int bound_after(const Gauge *gauge, const Position *pos, Move move, int bound);
