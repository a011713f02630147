// The words of a piece list (攻方：２三龍), and telling one from other text. All take folded text.
#pragma once

#include "format/notation/names.h"

typedef struct {
    int mark;
    Coordinates at;
    const PieceName *name;
} ListedPiece;

void list_separators_skip(const char **text);

// 攻方： or 配置. `side` is NO_COLOR if the label names none.
bool list_label_take(const char **text, int *side);
bool listed_piece_take(const char **text, ListedPiece *piece);

// Does a list begin here, with its side or with 配置?
bool starts_piece_list(const char *folded);

// Is it a list's label with no pieces after it, which are then on the next line?
bool is_piece_list_label(const char *folded);

// 攻方：なし
bool is_empty_attackers_list(const char *folded);

// Is it nothing but squares with their pieces?
bool is_bare_piece_list(const char *folded);

// Could a line that is not read as a list be meant for one? If a list `is_needed`, as a side has
// none, any square with its piece is enough.
bool may_list_pieces(const char *folded, bool is_needed);
