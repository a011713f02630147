// `go` for a move in a game.
#pragma once

#include "cli/usi/engine.h"

void engine_go_play(Engine *engine, char *arguments);

// The set-up for it that is better done off the clock.
void engine_get_ready_to_play(Engine *engine);
