// The handlers that the table of commands names, one file each.
#pragma once

#include "cli/command.h"

extern const Job SOLVE_JOB;
extern const Job VERIFY_JOB;
extern const Job MOVES_JOB;
extern const Job CHECKMATE_JOB;
extern const Job REPLAY_JOB;
extern const Job CONVERT_JOB;
extern const Job PERFT_JOB;

Status bench_run(Context *context);
Status games_run(Context *context);
Status version_run(Context *context);
Status help_run(Context *context);
