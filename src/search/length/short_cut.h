// Looking for a quicker mate from some position of a line whose length is too hard to prove.
#pragma once

#include "search/length/oracle.h"

// Spends about `nodes`. The oracle must be exact, and confirms what is found, which is then in the
// table.
bool line_has_short_cut(LengthOracle *oracle, const Position *start, const Move *line, int plies,
                        uint64_t nodes);
