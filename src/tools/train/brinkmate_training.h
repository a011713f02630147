#pragma once

#include "tools/train/draft.h"

#include <stdio.h>

// Trains the brinkmate search's networks on so many lines of play, and writes them as C. False if
// out of memory.
bool train_brinkmate_networks(const Positions *endgames, long lines, FILE *out);
