// Hints toward a mate, each giving away more than the last.
#pragma once

#include "cli/repl/session.h"

// For the board, whose side to move has a mate in `plies` that begins with `move`.
void hint_give(Session *session, Move move, int plies);

// Solves the board and gives the next hint, or says that there is no mate.
Status hint_toward_mate(Session *session);
