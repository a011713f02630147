// Hill-climbing on a draft's appeal (推敲): small changes that keep its length and its soundness.
#pragma once

#include "analysis/compose/sketch.h"

// Ends after `patience` trials in a row without a gain. At the attempt's full length tempting tries
// count too.
void draft_polish(Attempt *attempt, Draft *draft, int patience);
