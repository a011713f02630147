// The REPL: a workbench on a terminal, and a script on any other input.
#pragma once

#include "cli/commands/command.h"

// `tsume [FILE]`.
Status repl_run(Context *context);

// A session that begins with a REPL command's handler, which gets the shell's options and
// arguments. If that fails, so does the session.
Status repl_run_with(Context *context, Status (*first)(Context *context));
