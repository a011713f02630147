// The computer opponent, for every game.
#pragma once

#include "play/choice.h"
#include "play/game_history.h"

enum { LOWEST_LEVEL = 1, TOP_LEVEL = 5 };

typedef struct Player Player;

// `memory` caps the tables and is taken only as needed. NULL if out of memory.
Player *player_new(size_t memory);
void player_free(Player *player);

// Forgets all earlier searches. From here on the moves follow from the seed, unless time cuts in.
void player_restart(Player *player, uint64_t seed);

// Does now what would otherwise delay the first move: that is, solves the 12-cell game, if
// the memory allows.
void player_prepare(Player *player, const Position *pos);

// Whatever the limits, a position with a playable move gets one.
Choice player_choose(Player *player, const GameHistory *history, const PlayLimits *limits);

// How a level plays, in a few words.
const char *level_description(int level);
