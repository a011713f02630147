// Moves that win material, and static exchange evaluation (SEE).
#pragma once

#include "rules/position.h"

// The captures, and the promotions of pawns, bishops and rooks; a move that may promote does. The
// side to move must not be in check.
int tactical_moves(const Position *pos, Move *moves);

// What the move takes and gains by promoting. Taking counts twice: the piece changes sides.
int move_gain(const Position *pos, Move move);

// What the move gains once both sides have taken on its square for as long as that pays.
int see_value(const Position *pos, Move move);

// Does a pawn, bishop or rook decline to promote? That matters only to a pawn-drop mate.
bool move_is_useless_non_promotion(const Position *pos, Move move);
