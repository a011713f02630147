// The composer's line (作意) through edits of the diagram. A record holds legal moves only, so the
// document keeps the whole line beside it, and a later edit can make good what an earlier one
// broke.
#pragma once

#include "cli/repl/session.h"

// Before an edit: takes the line that follows the board for the intended one, if it is a problem's,
// and notes what the edit will drop.
bool intended_line_take(Session *session);

// Then, for an edit that brings its own line, which is legal from `start`: takes that one.
bool intended_line_set(Session *session, const Position *start, const Variation *line);

// After the edit, on a record with no moves: adds as much of the line as is legal, and notes where
// it breaks.
bool intended_line_replay(Session *session);
