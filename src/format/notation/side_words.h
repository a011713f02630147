// The words with which people name a side or give the turn. All take folded text.
#pragma once

#include "format/notation/names.h"

// Longer text is not searched, which takes time for each character.
enum { MAX_CAPTION_BYTES = 256 };

// Past blanks, brackets and bullets.
void skip_ornaments(const char **text);

// Past what may part a label from its value: a colon, a dash, an arrow or the like.
bool label_separator_take(const char **text);

// Is nothing left but です, a full stop and brackets?
bool ends_phrase(const char *text);

// Whose pieces a label says they are.
typedef struct {
    int color;          // NO_COLOR if it does not say
    bool names_role;    // 攻方 or 玉方: the colour is that of a problem in which sente attacks
    bool is_only_mark;  // ▲ or ▽, and no word
    bool may_be_bullet; // a ▼ alone gave the colour
} Owner;

// Any of a mark, a side and a role, in any order: 先手▲, ▲先手(攻方)の.
Owner owner_take(const char **text);

// Of an owner that is named.
static inline Color owner_color(const Owner *owner, Color attacker) {
    const Color color = (Color)owner->color;
    return owner->names_role && attacker == GOTE ? opponent(color) : color;
}

// The side that a line such as 後手番 or 手番:後手 names, or NO_COLOR.
int turn_line_parse(const char *folded);

// The turn that a title gives, as in 第1問 後手番; or NO_COLOR.
int turn_line_find(const char *folded);
