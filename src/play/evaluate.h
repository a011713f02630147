// The static evaluation: material, pieces in hand, nearness to the kings and the reach of pieces.
#pragma once

#include "play/weights.h"
#include "rules/position.h"

// A game's geometry, as the evaluation needs it. Row NO_SQUARE stands for an absent king.
typedef struct {
    const int16_t *weights;
    Bitboard rings[MAX_SQUARES + 1][2]; // the squares one and two steps away
    uint8_t distance[MAX_SQUARES + 1][MAX_SQUARES];
    uint8_t ranks_from_home[2][MAX_SQUARES];
    uint8_t files_from_edge[MAX_SQUARES];
} Evaluator;

void evaluator_init(Evaluator *evaluator, const Rules *rules);

// For the side to move.
int evaluate(const Evaluator *evaluator, const Position *pos);

// Adds to `counts` how often evaluate() counts each weight.
void evaluate_terms(const Evaluator *evaluator, const Position *pos, int16_t counts[WEIGHT_COUNT]);
