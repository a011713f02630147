#include "format/diagram/piece_list.h"

#include "format/notation/notation.h"
#include "format/text/text.h"

static void skip_separators(const char **text) {
    do {
        skip_ornaments(text);
        *text += strspn(*text, ",;/.|");
    } while (TAKE_ANY(text, "、", "。", " ", "と"));
}

// A mark alone is no label without its colon: ▲23龍 is a move.
static bool take_label(const char **text, int *side) {
    const char *cursor = *text;
    text_take(&cursor, "- ");
    const Owner owner = owner_take(&cursor);
    const bool has_word = TAKE_ANY(&cursor, "盤上の駒", "盤上", "盤面", "配置駒", "配置",
                                   "駒の配置", "駒配置", "置駒", "置き駒") ||
                          (owner.color != NO_COLOR && text_take(&cursor, "駒"));
    skip_ornaments(&cursor);
    const bool has_separator =
        (has_word && text_take(&cursor, "は")) || label_separator_take(&cursor);
    if (!has_word && (owner.color == NO_COLOR || (owner.is_only_mark && !has_separator)))
        return false;
    skip_ornaments(&cursor);
    *side = owner.color;
    *text = cursor;
    return true;
}

typedef struct {
    int mark;
    Coordinates at;
    const PieceName *name;
} ListedPiece;

// In a move or a row, the second half of these names would be something else.
static const PieceName *take_long_name(const char **text) {
    const bool is_horse = TAKE_ANY(&(const char *){*text}, "龍馬", "竜馬");
    const bool is_long = TAKE_ANY(&(const char *){*text}, "と金", "龍王", "竜王", "角行");
    if (is_horse)
        text_next_code(text);
    const PieceName *name = piece_name_take(text);
    if (is_long)
        text_next_code(text);
    return name;
}

// 龍２三 or 玉(11). 歩17 is a hand.
static bool take_square_after(const char **text, ListedPiece *piece) {
    const bool has_bracket = text_take(text, "(");
    if (!has_bracket && piece->name->kind == PAWN && **text == '1' && is_digit((*text)[1]))
        return false;
    return coordinates_take(text, &piece->at) && (!has_bracket || text_take(text, ")"));
}

static bool take_piece(const char **text, ListedPiece *piece) {
    const char *cursor = *text;
    piece->mark = text_take(&cursor, "v") ? GOTE : side_mark_take(&cursor);
    const bool has_square = coordinates_take(&cursor, &piece->at);
    if (has_square) {
        cursor = text_skip_blanks(cursor);
        TAKE_ANY(&cursor, "に", "の");
    }
    piece->name = take_long_name(&cursor);
    if (!piece->name || (!has_square && !take_square_after(&cursor, piece)))
        return false;
    *text = cursor;
    return true;
}

bool starts_piece_list(const char *folded) {
    int side = NO_COLOR;
    const bool may_be_player = side_word_take(&(const char *){folded}) != NO_COLOR; // 先手：銀77
    return take_label(&folded, &side) &&
           !(may_be_player && piece_name_take(&(const char *){folded})) &&
           take_piece(&folded, &(ListedPiece){0}) &&
           !TAKE_ANY(&folded, "打", "不成", "まで", "が", "は", "を", "の", "で", "に", "も");
}

bool is_piece_list_label(const char *folded) {
    int side = NO_COLOR;
    return take_label(&folded, &side) && !*folded;
}

bool is_empty_attackers_list(const char *folded) {
    int side = NO_COLOR;
    return take_label(&folded, &side) && side == SENTE && hand_none_take(&folded) && !*folded;
}

bool is_bare_piece_list(const char *folded) {
    skip_separators(&folded);
    const bool has_piece = *folded != '\0';
    while (take_piece(&folded, &(ListedPiece){0}))
        skip_separators(&folded);
    return has_piece && !*folded;
}

bool may_list_pieces(const char *folded, bool is_needed) {
    const char *cursor = folded + strspn(folded, "#");
    int side = NO_COLOR;
    if (take_label(&cursor, &side) && cursor[strcspn(cursor, "123456789")] &&
        (is_digit(*cursor) || strchr(folded, ':')) && !known_header_key(folded))
        return true;
    const char *end = folded + strnlen(folded, MAX_CAPTION_BYTES);
    for (const char *at = folded; at < end; text_next_code(&at)) {
        cursor = at;
        if (take_piece(&cursor, &(ListedPiece){0}) &&
            (is_needed || ends_phrase(cursor) || (at > folded && at[-1] == ':')))
            return true;
    }
    return false;
}

static bool take_hand(const char **text) {
    HandLine hand;
    if (!hand_line_parse(*text, &hand) || hand.may_be_name)
        return false;
    *text = hand.value + hand_value_length(hand.value);
    return true;
}

RowHands piece_list_hands(const char *folded) {
    RowHands hands = {NULL, NULL};
    for (int side = NO_COLOR; *folded && !hands.right; skip_separators(&folded)) {
        const char *start = folded;
        if (take_hand(&folded))
            *(hands.left ? &hands.right : &hands.left) = start;
        else if (!take_piece(&folded, &(ListedPiece){0}) && !take_label(&folded, &side))
            break;
    }
    return hands;
}

static bool add_piece(PieceList *list, const ListedPiece *piece, Excerpt written, Grid *grid,
                      Builder *builder) {
    const int side = piece->mark != NO_COLOR ? piece->mark : list->side;
    const Coordinates at = piece->at;
    if (side == NO_COLOR)
        return error_set(builder->error, "\"%s\" needs ▲ or ▽, or 攻方 or 玉方", written.text);
    list->has_side[side] = true;
    list->has_king[side] |= piece->name->kind == KING;
    if (!grid)
        return true;
    if (at.file < 1 || at.file > MAX_GRID_SIDE || at.rank < 1 || at.rank > MAX_GRID_SIDE)
        return error_set(builder->error, "\"%s\" is off the board", written.text);
    Piece *cell = &grid->cells[at.rank - 1][at.file - 1];
    if (*cell)
        return error_set(builder->error, "\"%s\" is the second piece on its square", written.text);
    *cell = piece_of((Color)side, piece->name->kind);
    grid->lines[at.rank - 1] = builder->line;
    grid_note_name(grid, piece->name);
    return true;
}

bool piece_list_read(PieceList *list, const char *folded, Grid *grid, Builder *builder) {
    if (is_empty_attackers_list(folded)) {
        list->side = SENTE;
        list->has_side[SENTE] = true;
        return true;
    }
    int hands = 0;
    for (skip_separators(&folded); !ends_phrase(folded); skip_separators(&folded)) {
        const char *start = folded;
        ListedPiece piece;
        if (take_piece(&folded, &piece)) {
            if (!add_piece(list, &piece, text_excerpt(start, (size_t)(folded - start)), grid,
                           builder))
                return false;
        } else if (take_hand(&folded)) {
            if (++hands > 2)
                return error_set(builder->error, "the line has more than two hands");
        } else if (!take_label(&folded, &list->side) && length_remark_take(&folded) < 0) {
            return error_set(builder->error,
                             "\"%s\" is not a square with its piece, such as ２三龍",
                             text_excerpt(start, strlen(start)).text);
        }
    }
    return true;
}

void piece_list_glance(PieceList *list, const char *folded) {
    Error unused;
    piece_list_read(list, folded, NULL, &(Builder){.error = &unused});
}

bool piece_list_position(const Grid *grid, Builder *builder, Position *pos) {
    if (!builder->game && grid->has_animals)
        builder->game = game_of(GAME_DOBUTSU);
    const Rules *rules = builder_rules(builder, 0, 0);
    Grid whole = *grid;
    whole.ranks = MAX_GRID_SIDE;
    for (int rank = 0; rank < MAX_GRID_SIDE; rank++)
        whole.widths[rank] = MAX_GRID_SIDE;
    return rules && grid_place(&whole, (GridAxis){1, 1}, (GridAxis){1, 1}, rules, builder, pos);
}
