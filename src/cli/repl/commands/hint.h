// Hints toward a mate, each giving away more than the last.
#pragma once

#include "cli/repl/session.h"

// Solves the board and gives the next hint, or says that there is no mate.
Status hint_toward_mate(Session *session);
