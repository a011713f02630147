// Proof-number search for a brinkmate, with the mate solver at its leaves.
#pragma once

#include "analysis/brinkmate/state.h"

// Does the attacker win within `plies`, or ANY_PLIES? It works until `until` or `deadline`.
Verdict search_within(BrinkSearch *search, const BrinkPlace *place, int plies);
