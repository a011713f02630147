// The length of a brinkmate as books count it, and its line.
#pragma once

#include "analysis/brinkmate/search.h"

enum { MAX_BRINKMATE_PLIES = 511 };

// Is the length at most `plies`? Futile defences do not count if the search is lenient.
Verdict length_within(BrinkSearch *search, const BrinkPlace *place, int plies);

// The least length that is proved of a node with a win.
int length_known(const BrinkSearch *search, const BrinkNode *node);

// The place after a link of one of its wins. It has no node if the move cannot be played here.
BrinkPlace length_follow(BrinkSearch *search, const BrinkPlace *place, WinLink link);

// Fills `line` for a place that is won within `plies`, and returns its length, which is less if a
// quicker way turns up and below 0 if checks alone mate. Each question may take `effort` nodes.
int length_find_line(BrinkSearch *search, const BrinkPlace *place, int plies, uint64_t effort,
                     Move *line);
