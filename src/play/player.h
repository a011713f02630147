// The computer opponent, for every game.
#pragma once

#include "play/game_history.h"
#include "play/score.h"

#include <stdatomic.h>

enum { LOWEST_LEVEL = 1, TOP_LEVEL = 5 };

// The mover's time, in seconds. The increment is not part of `remaining`, and may be used at once.
typedef struct {
    bool running;
    double remaining, increment, byoyomi;
} Clock;

typedef enum {
    ACTION_NONE, // the position has no move
    ACTION_MOVE,
    ACTION_DECLARE, // 入玉宣言
} Action;

typedef struct {
    Action action;
    int score;  // for the side to move; a forced end may come sooner than it says
    bool exact; // the score is the game's true value and distance, 0 being a draw
    int depth;
    uint64_t nodes;
    double seconds;
    int line_length;
    Move line[MAX_SEARCH_PLY + 1]; // the move, and the play expected after it
} Choice;

// Limits left at 0 do not apply. The top level has none of its own.
typedef struct {
    int level;
    int depth;
    uint64_t nodes;
    double seconds;
    Clock clock;
    const atomic_bool *stop; // may be set by another thread or a signal handler
    void (*on_progress)(const Choice *so_far, void *context);
    void *context;
} PlayLimits;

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
