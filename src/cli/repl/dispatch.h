// Telling what a line is, and running it.
#pragma once

#include "cli/repl/session.h"

// The command that the line's first word names, by any of its names, or NULL.
const Command *dispatch_find(const char *line);

Status dispatch_command(Session *session, const Command *command, const char *line);

// Fails with the nearest command's name, or with the reason why the line is no move.
Status dispatch_refuse(Session *session, const char *line);

// Does the line begin with a move, legal or not?
bool line_is_moves(const Session *session, const char *line);

// Plays each move of the line, or hands it to the mode.
Status dispatch_moves(Session *session, const char *line);

// One move in `pos`, asking a person about a promotion that it leaves open. NO_MOVE, with the
// context's `error` set, unless it is legal.
Move dispatch_parse_move(Session *session, const Position *pos, Move previous, const char *text,
                         size_t length);
