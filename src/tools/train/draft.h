// Positions to learn from, made from nothing.
#pragma once

#include "base/random.h"
#include "rules/position.h"

// A valid position in which sente is to move and attacks: either pieces placed round a king as a
// composer might, or a late position of a careless game. Most are on the full board.
Position draft_position(Random *random);

// The draft with one piece added, moved, handed over or taken away.
Position draft_changed(const Position *draft, Random *random);
