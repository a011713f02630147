// One number for a problem's style, which `compose` climbs. Higher is better, and only differences
// mean anything.
#pragma once

#include "analysis/compose/style.h"
#include "base/random.h"

// Of the diagram and the play, which stay when plies are put before them.
int appeal_of(const Style *style);

// Of the first move, which counts only once the problem has its full length.
int appeal_of_key(const Style *style);
int appeal_of_tries(int tries);

// A device for one attempt to seek, so that the attempts do not all climb the same hill.
StyleFeature random_theme(Random *random);
int appeal_of_theme(const Style *style, StyleFeature theme);
