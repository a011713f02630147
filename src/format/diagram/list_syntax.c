#include "format/diagram/list_syntax.h"

#include "format/diagram/captions.h"
#include "format/notation/notation.h"
#include "format/notation/side_words.h"
#include "format/text/text.h"

void list_separators_skip(const char **text) {
    do {
        skip_ornaments(text);
        *text += strspn(*text, ",;/.|");
    } while (TAKE_ANY(text, "、", "。", " ", "と"));
}

// A mark alone is no label without its colon: ▲23龍 is a move.
bool list_label_take(const char **text, int *side) {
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

bool listed_piece_take(const char **text, ListedPiece *piece) {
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
    return list_label_take(&folded, &side) &&
           !(may_be_player && piece_name_take(&(const char *){folded})) &&
           listed_piece_take(&folded, &(ListedPiece){0}) &&
           !TAKE_ANY(&folded, "打", "不成", "まで", "が", "は", "を", "の", "で", "に", "も");
}

bool is_piece_list_label(const char *folded) {
    int side = NO_COLOR;
    return list_label_take(&folded, &side) && !*folded;
}

bool is_empty_attackers_list(const char *folded) {
    int side = NO_COLOR;
    return list_label_take(&folded, &side) && side == SENTE && hand_none_take(&folded) && !*folded;
}

bool is_bare_piece_list(const char *folded) {
    list_separators_skip(&folded);
    const bool has_piece = *folded != '\0';
    while (listed_piece_take(&folded, &(ListedPiece){0}))
        list_separators_skip(&folded);
    return has_piece && !*folded;
}

bool may_list_pieces(const char *folded, bool is_needed) {
    const char *cursor = folded + strspn(folded, "#");
    int side = NO_COLOR;
    if (list_label_take(&cursor, &side) && cursor[strcspn(cursor, "123456789")] &&
        (is_digit(*cursor) || strchr(folded, ':')) && !known_header_key(folded))
        return true;
    const char *end = folded + strnlen(folded, MAX_CAPTION_BYTES);
    for (const char *at = folded; at < end; text_next_code(&at)) {
        cursor = at;
        if (listed_piece_take(&cursor, &(ListedPiece){0}) &&
            (is_needed || ends_phrase(cursor) || (at > folded && at[-1] == ':')))
            return true;
    }
    return false;
}
