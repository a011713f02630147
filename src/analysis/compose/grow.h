// One attempt at a problem: from a checkmate, backward two plies at a time (逆算), sound at every
// stage.
#pragma once

#include "analysis/compose/vetting.h"

// The outcome depends on the arguments alone, given a single-threaded solver of the same memory.
bool problem_grow(Vetter *vetter, const Rules *rules, int plies, uint64_t seed, Draft *problem);
