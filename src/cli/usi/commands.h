// The commands that may take time. One thread at a time runs them.
#pragma once

#include "cli/usi/engine.h"

// Any command but those that signal to a search: `stop`, `ponderhit`, `gameover` and `quit`.
// `arguments` is the rest of the line, and may be changed.
void engine_execute(Engine *engine, const char *command, char *arguments);
