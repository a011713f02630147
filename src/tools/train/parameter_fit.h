// Fitting one parameter set of the search to the nodes that some problems take.
#pragma once

#include "rules/position.h"

#include <stdio.h>

// Starts from the set of that number, and goes through the problems `rounds` times.
// Writes its changes from the default set, as C. False on a failure.
bool fit_parameters(int number, int rounds, const Position *problems, size_t count, FILE *out);
