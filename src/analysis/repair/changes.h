// The small changes to a diagram after which its main line (作意) can still be played.
#pragma once

#include "analysis/piece_change.h"
#include "analysis/variation.h"

typedef struct {
    Position pos;
    Color attacker;
    Variation line;
} Intention;

enum { MAX_CHANGES = 2 };

typedef struct {
    PieceChange list[MAX_CHANGES];
    int count;
} Changes;

// A piece that is added comes from the box, which is the defender's hand if that holds every unused
// piece. One that is moved plays its part in the line from the new square. False, with `changed` in
// any state, unless the diagram is regular and the line is still legal and all checks.
bool intention_change(Intention *changed, const Intention *given, const Changes *changes);

// How many pieces they add; below 0 if they remove some.
int changes_pieces(const Changes *changes);

// Is `changes` no news beside `known`, which works? It is none if it has another piece that moves
// as a gold, or finds a place for a piece that can simply go.
bool changes_follow_from(const Changes *changes, const Changes *known);
