// The ways back into the main line from a position that has no mate apart from it.
#pragma once

#include "analysis/audit/main_line.h"

enum { OFF_THE_LINE = -1 };

// The line's positions, and any others that stand for them.
typedef struct {
    const MainLine *line;
    Position *positions;
    int *played; // how many of the line's moves lie before each
    int count;
    size_t position_capacity, played_capacity;
} Bars;

// Both are false if memory is short. Free the bars in any case.
bool bars_begin(Bars *bars, const MainLine *line);
bool bars_add(Bars *bars, const Position *pos, int played);
void bars_free(Bars *bars);

// How many of the line's moves lie before this position, or else before its board with more in the
// attacker's hand; or OFF_THE_LINE.
int bars_find(const Bars *bars, const Position *pos);

// "Is there a mate that avoids them all?"
Question bars_question(const Bars *bars);

typedef struct {
    Position pos;
    int played; // as bars_find() gives it
} Return;

// `path` leads to `pos`. Adds the moves by which the attacker comes back with the least delay that
// the defender must allow. False if the desk's effort was not enough to tell whether there is any.
bool return_find(const Bars *bars, const Desk *desk, const Position *pos, Path *path, Return *best);
