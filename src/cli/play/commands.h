// The handlers for games, for the table of commands.
#pragma once

#include "cli/command.h"

extern const Job EVAL_JOB;

Status play_run(Context *context);
Status resign_run(Context *context);
Status declare_run(Context *context);
