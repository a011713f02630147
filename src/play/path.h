// The state of a game search: its limits, and the path from the game to the present position.
#pragma once

#include "play/evaluate.h"
#include "play/history.h"
#include "play/memo.h"
#include "play/ordering.h"

#include <stdatomic.h>

enum { NO_SCORE = -SCORE_INFINITE };
enum { VISITS_KEPT = 512 }; // of the game before the root

typedef struct {
    Position pos;
    Hints hints;
    int eval;
    int reversible; // how many visits before this one it can repeat
    int line_length;
    Move line[MAX_HEIGHT + 1]; // the best play from here
    MoveQueue queue;
} Frame;

// Starts zeroed, but for `memo` and `evaluator`.
typedef struct {
    Memo memo;
    Evaluator evaluator;
    Merits merits;
    bool plays_out_exchanges;

    uint64_t nodes, max_nodes;
    double deadline; // by clock_seconds(); 0 for none
    const atomic_bool *stop;
    bool may_abort; // there is a move to fall back on
    bool aborted;   // a limit was hit: scores since then mean nothing

    Visit visits[VISITS_KEPT + MAX_HEIGHT + 1];
    Visit *root_visit;
    uint8_t boards_seen[1 << 12]; // counts `visits` by board key, to spare most scans of them
    Frame frames[MAX_HEIGHT + 1];
} Search;

// Makes the game's position the root, `frames[0]`.
void search_set_root(Search *search, const History *history);

// Sets `aborted` if a limit has been hit.
bool search_must_stop(Search *search);

// NO_MOVE is the null move: the turn is given away to see what is threatened.
void search_enter(Search *search, int height, Move move);

void search_leave(Search *search, int height);

// The score if the rules decide it before any move is looked at, or else NO_SCORE.
int search_ruled_score(Search *search, int height);
