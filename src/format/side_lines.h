// The lines beside a board that give a hand or the turn, as people write them. All take folded
// text.
#pragma once

#include "format/names.h"

typedef struct {
    int color;          // NO_COLOR if the line does not say
    bool names_role;    // 攻方 or 玉方: the colour is that of a problem in which sente attacks
    bool may_be_name;   // 先手: 桂 is a hand only where the side has no other
    bool may_be_bullet; // a ▼ alone gave the colour
    const char *value;  // the pieces, and whatever follows them
} HandLine;

bool hand_line_parse(const char *folded, HandLine *hand);

// The other side's hand, if it follows on the same line.
bool hand_line_next(const HandLine *first, HandLine *second);

// Where hands are written beside a row of the board; NULL where there is none.
typedef struct {
    const char *left, *right;
} RowHands;
RowHands row_hands(const char *row);

// Past the number or letter of a rank, if there is one, and blanks.
const char *past_rank_label(const char *text);

// Longer text is not searched, which takes time for each character.
enum { MAX_CAPTION_BYTES = 256 };

// A hand that follows other words in a caption, as in 第1問 持駒:金.
bool hand_line_find(const char *folded, HandLine *hand);

// The length of a hand's value without what closes the phrase: a bracket, です。, (3手詰), the
// other hand or a row.
size_t hand_value_length(const char *value);

// 残り全部 and the like.
bool hand_value_is_rest(const char *value);

// The side that a line such as 後手番 or 手番:後手 names, or NO_COLOR.
int turn_line_parse(const char *folded);

// Is the line nothing but pieces, as where a long hand runs on?
bool is_bare_hand(const char *folded);

// The turn that ends a title, as in 第1問 後手番; or NO_COLOR.
int turn_line_find(const char *folded);
