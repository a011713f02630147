// Fitting the constants of one style in style.h to the nodes that some problems take.
#pragma once

#include "base/common.h"

#include <stdio.h>

// Starts from the style of that number, and goes through the problems, a line of SFEN each,
// `rounds` times. Writes the result as C. False on a failure.
bool fit_style(int number, int rounds, FILE *problems, FILE *out);
