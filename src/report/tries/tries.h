// What becomes of the tries (紛れ) or the defences on a board, in words.
#pragma once

#include "report/tries/board_search.h"

// Every check or every defence, a line each after `indent`, and a summary.
Status tries_list(const BoardSearch *search, const char *indent);

// One legal move, and if it does not mate, the checks that are left after the escape.
Status tries_explain(const BoardSearch *search, Move move);
