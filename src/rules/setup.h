// Building, editing, checking and transforming positions.
#pragma once

#include "rules/position.h"

Position position_empty(const Rules *rules);

// For a message, in its language: "sente" or 先手, "gold" or 金.
const char *side_term(Color color);
const char *piece_term(const Game *game, Kind kind);

// To edit: put pieces (NO_PIECE clears a square), assign `hand` and `turn`, then refresh.
void position_put(Position *pos, Square square, Piece piece);
void position_refresh(Position *pos);

// The part of a refresh that finds the kings and the checkers. It leaves the key alone.
void position_find_kings(Position *pos);

bool position_equal(const Position *a, const Position *b);

// Refuses what has no meaning: a piece foreign to the game, two kings of one side, more pieces than
// hand.h allows, or the waiting side in check. Moves may be generated only from a valid position.
bool position_validate(const Position *pos, Error *error);

// Finds what breaks the rules but can still be solved: a dead piece, two pawns on a file, or more
// pieces than the game has. Returns whether there is any, with the first in `note`.
bool position_irregularity(const Position *pos, Error *note);

// Every piece on the board and in both hands, unpromoted, kings aside.
Hand position_material(const Position *pos);

// What is left in the box (残り全部).
Hand position_unused(const Position *pos);

// The side to move, unless it is in check and the other side has no king.
Color position_default_attacker(const Position *pos);

// Does it make sense to look for a mate by `attacker`? If not, says why.
bool position_check_problem(const Position *pos, Color attacker, Error *error);

// Left and right exchanged. That would reverse the pieces of a one-row game, which stays as it is.
Position position_mirrored(const Position *pos);
Move move_mirrored(const Rules *rules, Move move);

// The board turned round, with each side's pieces and turn given to the other.
Position position_colors_swapped(const Position *pos);
Move move_colors_swapped(const Rules *rules, Move move);
