// Which squares of which game a drawn board shows: it may be turned round, or only a part of
// shogi's (部分図).
#pragma once

#include "format/diagram/board_hands.h"
#include "format/diagram/board_rows.h"

typedef struct {
    GridAxis files, ranks;
    int width;
    bool has_file_labels, has_rank_labels;
} BoardView;

// From the labels; without them the board has １一 at its top right.
bool board_view(DrawnBoard *board, Builder *builder, BoardView *view);

// Is it seen from gote's side?
static inline bool view_is_turned(const BoardView *view) {
    return view->ranks.step < 0;
}

// Chooses the game, for which the hands are evidence too, and sets out the pieces.
bool board_position(const DrawnBoard *board, const BoardView *view, const BoardHands *hands,
                    Builder *builder, Position *pos);
