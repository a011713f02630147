// A command's words, from the shell or the REPL. An option is obeyed or refused, never ignored.
#pragma once

#include "cli/command.h"

// Does a command that lists the option take it there? The REPL's jobs work on its board.
bool command_takes(const Command *command, OptionId id, Place place);

// As options_parse(), and refuses arguments and options that the command could not act on.
bool usage_read(const Command *command, Place place, char **words, Options *options, Error *error);

// --help, -h and --version win over all else. Returns "help" or "version" for the first, or NULL.
const char *usage_overriding_command(char *const *words);
