// Learned estimates for a brinkmate search, of the work that each move leads to.
#pragma once

#include "search/question.h"

typedef struct {
    Move move;
    bool checks;
    Costs costs; // of showing that the attacker wins after it, and that it does not
} CostedMove;

// Fills in all but the moves. A defence is judged beside the squares that the threat has `touched`,
// or 0 if there are none.
void estimate_move_costs(const Position *pos, Color attacker, Bitboard touched, CostedMove *moves,
                         int count);
