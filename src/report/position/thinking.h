// What the commands that make the computer think have in common.
#pragma once

#include "play/player.h"
#include "report/request/context.h"

// For the top level, when neither a limit nor a clock is given.
enum { DEFAULT_THINKING_SECONDS = 2 };

// Either limit may be 0. The context's flag stops the search too.
PlayLimits thinking_limits(const Context *context, int level, double seconds, uint64_t nodes);

// --seed, or if that is 0 a new one each time.
uint64_t thinking_seed(const Options *options);

// "sente is ahead by 120", "gote wins in 7 plies", "a draw with best play".
void thinking_add_value(const Choice *choice, Color turn, Buffer *out);
