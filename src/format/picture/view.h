// Games, records and moves as JSON for the board of the HTML page and the site. Each move says what
// it changes, so the scripts need know no rules. page/view.js has the types, and ships with what
// this writes, so nothing else may depend on them.
#pragma once

#include "rules/record.h"

// An object with each game's labels and pieces, by its name.
void view_add_games(Buffer *out, const char *key);

// The start, its caption, and the tree of moves.
void view_add_record(Buffer *out, const char *key, const Record *record);

// `previous` is for 同, or NO_MOVE.
void view_add_move(Buffer *out, const char *key, const Position *before, Move move, Move previous);

// As in SFEN.
void view_add_piece(Buffer *out, const char *key, const Rules *rules, Piece piece);
