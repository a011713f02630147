// What the computer opponent is given for a move, and what it answers.
#pragma once

#include "play/score.h"
#include "rules/position.h"

#include <stdatomic.h>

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
