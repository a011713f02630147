// Fitting the constants of one style in style.h to the nodes that some problems take.
#pragma once

#include "rules/position.h"

#include <stdio.h>

// Starts from the style of that number, and goes through the problems `rounds` times.
// Writes the result as C. False on a failure.
bool fit_style(int number, int rounds, const Position *problems, size_t count, FILE *out);
