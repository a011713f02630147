// The order in which equally good moves are preferred. It is the same for a position, its mirror
// image and its colours swapped.
#pragma once

#include "rules/position.h"

// How to turn a problem so that sente attacks, and so that of it and its mirror image the same one
// always shows.
typedef struct {
    bool turned, mirrored;
} Orientation;

Orientation orientation_of(const Position *pos, Color attacker);

// Confining checks come first; at the `last` ply, those that leave least in hand.
void sort_checks(Orientation orientation, const Position *pos, bool last, Move *checks, int count);

// Captures, then king moves, then blocks.
void sort_defences(Orientation orientation, const Position *pos, Move *replies, int count);

// Do the checks differ only in promotion, or in distance along one line to the king (非限定)?
bool is_same_idea(const Position *pos, Move check, Move other);

// Is `check` the same idea as `other`, in the form that custom prefers: promoting, or dropped
// nearer?
bool custom_prefers(const Position *pos, Move check, Move other);
