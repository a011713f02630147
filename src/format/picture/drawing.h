// A position as SVG elements, for both the SVG file and the HTML page.
#pragma once

#include "format/notation/notation.h"

// Mincho faces, as problem books use, on each system.
#define PICTURE_FONTS                                                                              \
    "'Noto Serif CJK JP','Noto Serif JP','Hiragino Mincho ProN','Yu Mincho',IPAexMincho,serif"

// The origin is the centre of the top left square, and y grows downward.
typedef struct {
    int left, top, width, height;
} Box;

// The squares alone; and with the coordinates and both hands.
Box drawing_board_box(const Game *game);
Box drawing_box(const Game *game);

// The empty board with its coordinates, and the marks that stand before the hands.
void drawing_add_board(const Game *game, Buffer *out);

// The pieces and hands of the record's start, with the move that led there in bold.
void drawing_add_pieces(const Record *record, Buffer *out);

// Is this a problem's defender who has every unused piece? That hand is shown as 残り全部.
bool hand_is_the_rest(const Position *pos, Color color);

// The size at which the text is no wider than `width`, from `least` to `most`.
int drawing_font_size(const char *text, int width, int least, int most);
