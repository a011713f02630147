// Pruning, reductions and extensions: which moves the search leaves out, and how deep it looks.
#pragma once

#include "play/search/search_stack.h"

// One call of the search. The entry at `ply` holds its position.
typedef struct {
    int ply, depth, alpha, beta;
    int best, tried;
    Move best_move;
} AlphaBetaNode;

// Until one move is known not to lose, none may be left out: so every forced win is a real one.
static inline bool node_may_prune(const AlphaBetaNode *node) {
    return node->best > -SCORE_BY_REPETITION;
}

// Checks beside the king are looked at on the first ply past the horizon: most mates are those.
int add_close_checks(const Position *pos, Move *moves, int count);

bool quiescence_keeps_move(const StackEntry *entry, const AlphaBetaNode *node, Move move);

// Late quiet moves are searched less deeply at first.
int move_reduction(const GameSearch *search, const AlphaBetaNode *node, Move move);

// A safe check costs no depth, up to a ply at which a run of them would swamp the search.
int move_extension(const GameSearch *search, const AlphaBetaNode *node, Move move);

// Near the horizon, moves that give pieces away are not searched.
bool move_is_pruned(const StackEntry *entry, const AlphaBetaNode *node, Move move);

bool late_quiets_are_pruned(const StackEntry *entry, const AlphaBetaNode *node);
