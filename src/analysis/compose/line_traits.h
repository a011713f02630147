// What a solver meets in a problem. It follows from the position and the line alone, so it is the
// same whatever the search does.
#pragma once

#include "rules/position.h"

typedef struct {
    int difficulty;
    int sacrifices; // 捨て駒: checks that take nothing and are taken
} LineTraits;

static inline bool check_is_sacrifice(const Position *pos, Move check, Move reply) {
    return !pos->board[move_to(check)] && move_to(reply) == move_to(check);
}

LineTraits line_traits_of(const Position *pos, Color attacker, const Move *line, int plies);
