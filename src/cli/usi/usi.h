// The USI engine on standard input and output.
#pragma once

#include "report/request/context.h"

// Is the next line of `stdin` "usi"? Nothing is taken from it.
bool usi_is_greeted(void);

// Serves until `quit` or the end of the input. `first_line` is one that the caller has already
// read, or NULL.
Status usi_serve(Context *context, const char *first_line);

Status usi_run(Context *context);
