// One move, and what a short search made of the position after it.
#pragma once

#include "rules/position.h"

#include <stdio.h>

typedef struct {
    Hand hand[2];
    uint32_t proof, disproof; // when the search ended without a verdict
    uint16_t nodes;
    int16_t plies; // left before the move
    Move move;
    uint8_t game, turn, attacker, verdict;
    Piece board[MAX_SQUARES];
} Sample;

// Each label is a search of at most this many nodes.
enum { LABEL_NODES = 128 };

// Writes samples of the moves that searches of drafts really meet. False on a failure.
bool label_samples(long count, uint64_t seed, FILE *out);

// Fits both networks and writes them as C. False on a failure.
bool fit_networks(const Sample *samples, size_t count, FILE *out);
