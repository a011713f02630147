// Tab completion: commands and legal moves first, then whatever the command's usage names.
#pragma once

#include "terminal/completion.h"

// A Completer, whose context is the Session.
void complete_line(void *context, Completions *completions);
