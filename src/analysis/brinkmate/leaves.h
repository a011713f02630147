// What the brinkmate search does at its leaves: questions for the mate solver, and lists of moves.
#pragma once

#include "analysis/brinkmate/state.h"

// Spends more on the node's `mate`. `earlier` is the defender's node two plies before, or NULL.
void leaf_ask_mate(BrinkSearch *search, const BrinkPlace *place, const BrinkNode *earlier);

// With two kings, a defender who mates by checks has refuted the attack.
void leaf_ask_counter_mate(BrinkSearch *search, const BrinkPlace *place);

void leaf_expand(BrinkSearch *search, const BrinkPlace *place);

// Gives the edge its node.
BrinkPlace leaf_follow(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge);

// Tries a quiet move for the first time. Most plainly threaten nothing: those get no node, and
// their move becomes NO_MOVE.
void leaf_try_threat(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge);

// Tries a reply for the first time. If the threat's proof mates it, its move becomes NO_MOVE.
void leaf_try_reply(BrinkSearch *search, const BrinkPlace *place, BrinkEdge *edge);

// Records the win by that edge, or with the defender to move, by all edges.
void leaf_win_by(BrinkSearch *search, const BrinkPlace *place, const BrinkEdge *edge);
void leaf_win_by_all(BrinkSearch *search, const BrinkPlace *place);
