// What practice at mates and at brinkmates share.
#pragma once

#include "cli/repl/session.h"

// A wrong move can take for ever to refute, and a learner should not have to know about Ctrl-C.
enum { PRACTICE_PATIENCE = 20 };

// Poses the board's problem: as a brinkmate if its record states one.
Status practice_pose(Session *session);
Status brinkmate_practice_pose(Session *session);

Status practice_congratulate(Session *session, const char *words);
Status practice_go_on(Session *session);
