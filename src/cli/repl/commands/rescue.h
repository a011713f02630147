// Keeping unsaved edits when a session ends, under the XDG state directory, for `recover`.
#pragma once

#include "cli/repl/session.h"

// Writes the board's record if it is unsaved, and each unsaved one that another replaced.
void rescue_unsaved(Session *session);
