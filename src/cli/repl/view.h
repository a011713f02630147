// Showing the session to its user. All of it goes to the context's `out`.
#pragma once

#include "cli/repl/board.h"
#include "cli/repl/session.h"

BoardLook view_look(const Session *session);

// The board, the ply and the turn, any comment, and the moves that the record has next.
void view_board(Session *session);

// The same after a change, for a person; a script sees only what it asks for.
void view_change(Session *session);

// Which problem this is, if there is anything to say.
void view_title(Session *session);

// The record's id, title, author and stated length, each after a space.
void view_add_label(const Record *record, Buffer *out);

// A legal move on the board, in the user's notation.
MoveText view_move(const Session *session, Move move);
