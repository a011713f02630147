// `go mate`.
#pragma once

#include "cli/usi/engine.h"

// `arguments` follow "mate".
void engine_go_mate(Engine *engine, char *arguments);
