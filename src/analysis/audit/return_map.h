// The ways back into the main line from a position that has no mate apart from it.
#pragma once

#include "analysis/audit/main_line.h"

enum { OFF_THE_LINE = -1 };

// What a barred position stands for.
typedef struct {
    const MainLine *line; // the one under examination, or one that it is a form of
    int played;           // how many of that line's moves lie before the position
    int on_time;          // how many of the examined line's do
    bool is_mirrored;
} Bar;

// The line's positions, and any others that stand for them.
typedef struct {
    Color attacker;
    Position *positions;
    Bar *meanings;
    int count;
    size_t position_capacity, meaning_capacity;
} Bars;

// Both are false if memory is short. Free the bars in any case.
bool bars_begin(Bars *bars, const MainLine *line);
bool bars_add(Bars *bars, const Position *pos, Bar meaning);
void bars_free(Bars *bars);

// The number of the bar on this position, or else on its board with more in the attacker's hand; or
// OFF_THE_LINE.
int bars_find(const Bars *bars, const Position *pos);

// "Is there a mate that avoids them all?"
Question bars_question(const Bars *bars);

typedef struct {
    Position pos;
    Bar bar;
} Return;

// `path` leads to `pos`. Adds the moves by which the attacker comes back with the least delay that
// the defender must allow. False if the effort was not enough to tell whether there is any.
bool return_find(const Bars *bars, const BudgetedSolver *solver, const Position *pos,
                 Variation *path, Return *best);
