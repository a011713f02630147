// The state of a game search: its limits, and the path from the game to the present position.
#pragma once

#include "play/evaluate.h"
#include "play/game_history.h"
#include "play/search/movepick.h"
#include "play/search/tt.h"

#include <stdatomic.h>

enum { NO_SCORE = -SCORE_INFINITE };
enum { PAST_POSITIONS_KEPT = 512 }; // of the game before the root

typedef struct {
    Position pos;
    MoveHints hints;
    int eval;
    int reversible; // how many earlier positions it can repeat
    int line_length;
    Move line[MAX_SEARCH_PLY + 1]; // the best play from here
    MovePicker picker;
} StackEntry;

// Starts zeroed, but for `tt` and `evaluator`.
typedef struct {
    PlayTt tt;
    Evaluator evaluator;
    QuietHistory quiet_history;
    bool uses_quiescence;

    uint64_t nodes, max_nodes;
    double deadline; // by clock_seconds(); 0 for none
    const atomic_bool *stop;
    bool may_abort; // there is a move to fall back on
    bool aborted;   // a limit was hit: scores since then mean nothing

    PastPosition positions[PAST_POSITIONS_KEPT + MAX_SEARCH_PLY + 1];
    PastPosition *root_position;
    uint8_t boards_seen[1 << 12]; // counts `positions` by board key, to spare most scans of them
    StackEntry stack[MAX_SEARCH_PLY + 1];
} GameSearch;

// Makes the game's position the root, `stack[0]`.
void search_set_root(GameSearch *search, const GameHistory *history);

// Sets `aborted` if a limit has been hit.
bool search_must_stop(GameSearch *search);

// NO_MOVE is the null move: the turn is given away to see what is threatened.
void search_do_move(GameSearch *search, int ply, Move move);

void search_undo_move(GameSearch *search, int ply);

// The score if the rules decide it before any move is looked at, or else NO_SCORE.
int search_terminal_score(GameSearch *search, int ply);
