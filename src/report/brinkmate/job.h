// Starting a brinkmate search for a command.
#pragma once

#include "analysis/brinkmate/brinkmate.h"
#include "report/request/context.h"

// Begins a job on the context's solver, within `budget`. `patience` is the time limit where the
// options set no limit; 0 for none. NULL, with the context's `error` set, on failure.
BrinkSearch *brinkmate_begin_job(Context *context, const Problem *problem, Budget *budget,
                                 double patience);
