// Telling a cook (余詰) from a detour (迂回).
#pragma once

#include "analysis/audit/main_line.h"

// For a check in place of the line's move after `played`, which is known to mate. `path` ends with
// it, and leads to `after`. False if the desk's effort was not enough.
bool judge_cook_or_detour(const MainLine *line, const Desk *desk, int played, const Position *after,
                          Path *path, Finding *finding);
