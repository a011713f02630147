// The composer's tools, for the table of commands.
#pragma once

#include "cli/command.h"

extern const Job AUDIT_JOB;
extern const Job DUPES_JOB;
extern const Job MINE_JOB;

Status compose_command_run(Context *context);
