// What the program gives an operation: standard output and error, files, and Ctrl-C.
#pragma once

#include "report/request/context.h"

typedef struct Command Command;
typedef struct Session Session; // the REPL's

// A context that shows the progress of its searches on a terminal.
Context program_context(const Options *options);

// Writes and empties `notes` and `out`.
bool context_flush(Context *context);
