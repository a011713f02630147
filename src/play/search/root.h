// Choosing among the root's moves: iterative deepening, with the mate solver as a second opinion.
#pragma once

#include "base/random.h"
#include "play/choice.h"
#include "play/search/alphabeta.h"
#include "search/solver.h"

typedef struct {
    const PlayLimits *limits;
    int depth;
    int noise;              // each move's score is off by a random amount of up to this
    Solver *solver;         // NULL to do without
    double began;           // by clock_seconds()
    double optimum_seconds; // the seconds that the move should take; 0 to go on until a limit
    Random *random;
} Plan;

// The search's root and limits must be set, and the position must have a playable move.
Choice root_choose(GameSearch *search, const GameHistory *history, const Plan *plan);
