// Alpha-beta below the root: principal variation search with quiescence.
#pragma once

#include "play/search/search_stack.h"

// The score of a root move, searched `depth` plies deep in all; `order` is how many moves were
// searched before it. The line that follows it is left in `stack[1]`.
int search_root_move(GameSearch *search, Move move, int order, int depth, int alpha, int beta);
