// SFEN and USI moves: the rules' own spelling, which start positions and proofs are written in.
#pragma once

#include "rules/position.h"

typedef struct {
    char text[256];
} SfenText;

// The game whose board has the size of the SFEN's first field; NULL, with the reason, if none has.
const Game *sfen_game(const char *text, Error *error);

// Reads "BOARD TURN HANDS" and validates the position. With `end`, that is where the hands stop;
// without it, only a move number may follow.
bool sfen_parse(Position *pos, const Rules *rules, const char *text, const char **end,
                Error *error);

Position position_start(const Rules *rules);

SfenText sfen_of(const Position *pos, int move_number);

// One side's hand as in SFEN; empty if it holds nothing.
SfenText sfen_hand(const Rules *rules, Color color, Hand hand);

UsiText usi_move(const Rules *rules, Move move);

// NO_MOVE unless the whole text spells a move on this board; it need not be legal.
Move usi_move_parse(const Rules *rules, const char *text, size_t length);
