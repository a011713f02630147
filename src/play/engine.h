// The computer opponent, for every game.
#pragma once

#include "play/history.h"
#include "play/score.h"

#include <stdatomic.h>

enum { LOWEST_LEVEL = 1, TOP_LEVEL = 5 };

// The mover's time, in seconds.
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
    Move line[MAX_HEIGHT + 1]; // the move, and the play expected after it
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
} Orders;

typedef struct Engine Engine;

// `memory` caps the tables of the search and is taken only as needed. NULL if out of memory.
Engine *engine_new(size_t memory);
void engine_free(Engine *engine);

// Forgets all earlier searches. From here on the moves follow from the seed, unless time cuts in.
void engine_restart(Engine *engine, uint64_t seed);

// Does now what would otherwise delay the first move: that is, solves the 12-cell game.
void engine_prepare(Engine *engine, const Position *pos);

// Whatever the limits, a position with a playable move gets one.
Choice engine_choose(Engine *engine, const History *history, const Orders *orders);

// How a level plays, in a few words.
const char *level_description(int level);
