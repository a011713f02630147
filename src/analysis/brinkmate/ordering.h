// Which moves a brinkmate search tries first. Nothing here can change a verdict.
#pragma once

#include "analysis/brinkmate/threat.h"

// Only a ban on pawn-drop mate makes these worth playing.
bool declines_promotion(const Position *pos, Move move);

// Every legal move, with its costs. Both return their number.
int attacks_of(const Position *pos, CostedMove *attacks);

// But for those that the threat ignores.
int defences_of(const Position *pos, const Threat *threat, CostedMove *defences);
