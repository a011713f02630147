// The tie-break order: which of equally good moves a line shows. It follows custom where there is
// one, and is the same for a position, its mirror image and its colours swapped, so that a
// problem's line does not depend on how it was written down.
#pragma once

#include "rules/position.h"

// How to turn a problem so that sente attacks, and so that of it and its mirror image the same one
// always shows.
typedef struct {
    bool turned, mirrored;
} Orientation;

Orientation orientation_of(const Position *pos, Color attacker);

// Each of these is its own inverse.
Position position_oriented(Orientation orientation, const Position *pos);
Move move_oriented(Orientation orientation, const Rules *rules, Move move);

// Confining checks come first; at the `last` ply, those that leave least in hand.
void sort_checks(Orientation orientation, const Position *pos, bool last, Move *checks, int count);

// Captures, then king moves, then blocks.
void sort_defences(Orientation orientation, const Position *pos, Move *replies, int count);

// Does custom put `check` before `other`? It promotes a piece, and drops one as near as works.
bool custom_prefers(const Position *pos, Move check, Move other);
