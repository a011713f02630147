// An option is obeyed or refused, never ignored. `operation` is NULL for a command that has none.
#pragma once

#include "report/operation.h"

// Does it ask who mates whom? Otherwise the attacker only tells whose hand --rest fills.
bool operation_has_attacker(const Operation *operation);

// Refuses options that contradict each other, or lack one that they need.
bool options_check(const Options *options, const Operation *operation, Error *error);
