// Bringing records to the board.
#pragma once

#include "cli/repl/session.h"

// Reads the files, and the options' --sfen texts, as one collection and opens its first problem.
// Problems that cannot be read are noted and left out. Nothing is shown. `paths` ends with NULL.
bool load_files(Session *session, char **paths);

// The same for pasted text.
bool load_text(Session *session, const char *text);

// Opens another problem of the board's collection.
bool load_problem(Session *session, int index);

// The title and the board, for a person.
void load_show(Session *session);
