// A command's words, from the shell or the REPL. An option is obeyed or refused, never ignored.
#pragma once

#include "cli/commands/command.h"

// Does a command that lists the option take it there? The REPL's operations work on its board.
bool command_takes(const Command *command, OptionId id, CommandPlace place);

// Reads the words on top of what `options` holds, and refuses those that the command could not act
// on. They end with NULL, and are rearranged in place to become `arguments`.
bool usage_read(const Command *command, CommandPlace place, char **words, Options *options,
                Error *error);

// --help, -h and --version win over all else. Returns "help" or "version" for the first, or NULL.
const char *usage_overriding_command(char *const *words);

// Takes --lang out of the words, wherever it stands: every command has it, and so has bad usage.
bool usage_take_language(char **words, Options *options, Error *error);
