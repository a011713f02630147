// Handicaps (駒落ち) on every board.
#pragma once

#include "rules/position.h"

// The game's start, with gote giving the odds and moving first. `name` is one of shogi's, such as
// 二枚落ち, or else lists the pieces: RB, 飛角, 銀落ち.
bool odds_position(const Rules *rules, const char *name, Position *pos, Error *error);
