// Positions and records given straight at the prompt, or among a script's commands.
#pragma once

#include "cli/repl/session.h"

// Is the line a whole position in SFEN or USI?
bool line_is_sfen(const char *line);

// The command that the line is, or NULL: a record's lines may begin with "sfen" too.
const Command *line_command(const char *line);

// Could a diagram or a record begin with this line, which is neither a command nor a move?
bool paste_may_begin(Session *session, const char *line);

// Reads the rest of the text and loads it.
Status paste_read(Session *session, const char *first_line);
