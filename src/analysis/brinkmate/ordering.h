// Which moves a brinkmate search tries first. Nothing here can change a verdict.
#pragma once

#include "analysis/brinkmate/threat.h"

enum {
    COST_DOUBLING = 8,  // an attack that costs this much more is expected to take twice the work
    IDLE_DEFENCE = 192, // from this cost on, a defence probably leaves the threat standing
    HISTORY_SIZE = 1 << 16,
};

// Where each outcome draws a move's score.
enum {
    SCORE_REFUTED = -48,
    SCORE_MATED = -24,
    SCORE_THREATENED = 16,
    SCORE_DEFENDED = 32,
    SCORE_WON = 127
};

// How each move has fared in this problem, with the defender's king where it is. Starts as {0}.
typedef struct {
    int8_t scores[2][HISTORY_SIZE];
} BrinkHistory;

static inline int8_t *history_score(BrinkHistory *history, const Position *pos, Color attacker,
                                    Move move) {
    const unsigned king = pos->king[opponent(attacker)];
    return &history->scores[pos->turn == attacker][(move ^ king * 40503U) % HISTORY_SIZE];
}

// Moves the score a quarter of the way to `target`.
static inline void history_note(int8_t *score, int target) {
    *score = (int8_t)(*score + (target - *score) / 4);
}

// How poor the attacker's prospects look, on the scale of an attack's cost.
int attack_weakness(const Position *pos, Color attacker);

int attack_cost(const Position *pos, Move move, bool checks);
int defence_cost(const Position *pos, Move reply, const Threat *threat);
