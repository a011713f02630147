// The evaluation's weights. Each term is counted for both sides, and the difference is the score.
#pragma once

#include "rules/game.h"

enum {
    ROLE_COUNT = 9,  // the kinds but the king, with all that move as a gold as one
    NEAR_STEPS = 4,  // distances from a king that are told apart
    KING_LINES = 5,  // ranks from home and files from the edge that are told apart
    PRESSURES = 10,  // degrees of attack on the squares round a king
    FEW_FLIGHTS = 4, // from none to three or more
};

// Where each term's weights start.
enum {
    W_BOARD = 0,                                         // by kind
    W_HAND = W_BOARD + DRAGON + 1,                       // by kind
    W_FIRST_IN_HAND = W_HAND + GOLD + 1,                 // by kind
    W_NEAR_OWN = W_FIRST_IN_HAND + GOLD + 1,             // by role, then distance from its king
    W_NEAR_ENEMY = W_NEAR_OWN + ROLE_COUNT * NEAR_STEPS, // and from the other king
    W_ADVANCE = W_NEAR_ENEMY + ROLE_COUNT * NEAR_STEPS,  // by role, for each rank from home
    W_MOBILITY = W_ADVANCE + ROLE_COUNT,                 // by role, for each square it can move to
    W_LOOSE = W_MOBILITY + ROLE_COUNT,                   // a piece that nothing guards
    W_HANGING = W_LOOSE + 1,                             // and that is attacked: mover's, waiter's
    W_THREATENED = W_HANGING + 2,                        // attacked by a lesser piece: likewise
    W_ZONE_COVER = W_THREATENED + 2,                     // an unguarded square of the enemy camp
    W_KING_DEFENCE = W_ZONE_COVER + 1,          // cover 1 and 2 steps from its king, once, twice
    W_KING_ATTACK = W_KING_DEFENCE + 4,         // and from the other king
    W_PRESSURE = W_KING_ATTACK + 4,             // on the other king, by degree
    W_HAND_PRESSURE = W_PRESSURE + PRESSURES,   // the same, for each piece in hand
    W_DROP_CHECK = W_HAND_PRESSURE + PRESSURES, // a safe one: by the mover, by the waiter
    W_FLIGHTS = W_DROP_CHECK + 2,               // by their number
    W_KING_RANK = W_FLIGHTS + FEW_FLIGHTS,      // by ranks from home
    W_KING_FILE = W_KING_RANK + KING_LINES,     // by files from the edge
    W_TRY = W_KING_FILE + KING_LINES,           // a king 1, 2 or 3 ranks from a try
    W_TEMPO = W_TRY + 3,
    WEIGHT_COUNT
};

// Games that share their weights.
typedef enum { BOARD_LARGE, BOARD_SMALL, BOARD_TINY, BOARD_CLASSES } BoardClass;

static inline BoardClass board_class(const Game *game) {
    const int squares = game->files * game->ranks;
    if (squares > 36)
        return BOARD_LARGE;
    return squares > 12 ? BOARD_SMALL : BOARD_TINY;
}

extern const int16_t WEIGHTS[BOARD_CLASSES][WEIGHT_COUNT];
