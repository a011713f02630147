// The handlers that the table of commands names, besides operations and those of the REPL.
#pragma once

#include "cli/commands/command.h"

Status bench_run(Context *context);
Status version_run(Context *context);
Status help_run(Context *context);
