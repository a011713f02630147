// A line of play under construction.
#pragma once

#include "rules/movegen.h"
#include "search/solver.h"

// Moves past MAX_PLIES are dropped.
typedef struct {
    int count;
    Move moves[MAX_PLIES];
} Variation;

static inline void variation_add(Variation *variation, const Move *moves, int count) {
    for (int i = 0; i < count && variation->count < MAX_PLIES; i++)
        variation->moves[variation->count++] = moves[i];
}

static inline void variation_set(Variation *variation, const Move *moves, int count) {
    variation->count = 0;
    variation_add(variation, moves, count);
}

static inline void variation_push(Variation *variation, Move move) {
    variation_add(variation, &move, 1);
}

static inline Position position_along(const Position *pos, const Move *moves, int count) {
    Position now = *pos;
    for (int i = 0; i < count; i++)
        position_play(&now, moves[i]);
    return now;
}

// What a mate problem allows the side to move: checks, or any reply.
static inline int problem_moves(const Position *pos, Color attacker, Move *moves) {
    return pos->turn == attacker ? legal_checks(pos, moves) : legal_moves(pos, moves);
}
