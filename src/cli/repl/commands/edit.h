// Changing the position on the board.
#pragma once

#include "cli/repl/session.h"

// Makes the edited copy of the board the record's start, with no moves but the intended line
// (作意), and shows it. A side that holds the rest (残り全部) is given it afresh.
Status edit_commit(Session *session, Position edited);

// The same for a whole diagram, hands and all, that brings its own line.
Status edit_commit_with_line(Session *session, const Position *edited, const Variation *line);

// Takes ▲, ▽, 先手, sente and the like from folded text: a Color, or NO_COLOR.
int edit_take_side(const char **text);

typedef struct {
    char text[1024];
} FoldedText;

// The command's arguments as one text, with full-width signs made ASCII.
bool edit_fold_arguments(Context *context, FoldedText *folded);
