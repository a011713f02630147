// Scores are for the side to move, with a pawn worth about 100.
#pragma once

#include "base/common.h"

enum {
    MAX_DEPTH = 64,
    MAX_SEARCH_PLY = 120, // plies from the root, extensions and exchanges included
    SCORE_INFINITE = 32500,
    SCORE_WIN = 32000,     // less the plies that it takes
    SCORE_DECIDED = 23000, // from here up, a win is forced
    // A win by the repetition rule depends on the path, so the search does not claim it as forced.
    SCORE_BY_REPETITION = 22000,
    SCORE_MOST = 20000, // of an evaluation
};

static inline int score_win_in(int plies) {
    return SCORE_WIN - plies;
}

static inline bool score_is_decided(int score) {
    return score >= SCORE_DECIDED || score <= -SCORE_DECIDED;
}

// The plies to the end of a decided game.
static inline int score_plies(int score) {
    return SCORE_WIN - (score < 0 ? -score : score);
}
