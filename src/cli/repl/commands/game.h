// A game in the REPL. Its state is read from the record at each turn, so undo needs no care.
#pragma once

#include "cli/repl/session.h"

typedef struct {
    bool computer[2]; // by colour
    int level;
    double seconds; // a move; this and `nodes` may be 0
    uint64_t nodes, seed;
} GameSettings;

// NULL unless a game is on.
const GameSettings *game_terms(const Session *session);

// Begins a game on the board, or changes the terms of the one that is on. The computer then moves
// if it is its turn.
Status game_begin(Session *session, const GameSettings *terms);
