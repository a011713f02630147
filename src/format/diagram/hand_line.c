#include "format/diagram/hand_line.h"

#include "format/diagram/captions.h"
#include "format/diagram/list_syntax.h"
#include "format/notation/notation.h"
#include "format/text/text.h"

// 持駒, 持 駒, もち駒, 持ゴマ, 手持ち, 駒台: holding, pieces, or both.
static bool take_hand_word(const char **text) {
    const char *cursor = *text;
    const bool in_hand = text_take(&cursor, "手");
    const bool holds = TAKE_ANY(&cursor, "持", "所持", "もち", "モチ");
    cursor = text_skip_blanks(cursor);
    if (holds && TAKE_ANY(&cursor, "ち", "チ"))
        cursor = text_skip_blanks(cursor);
    if (holds)
        text_take(&cursor, "の");
    const bool has_pieces =
        TAKE_ANY(&cursor, "駒", "ごま", "ゴマ", "こま", "コマ", "こ\u3099ま", "コ\u3099マ");
    if (!(holds && has_pieces) && !(in_hand && (holds || has_pieces)) &&
        !(has_pieces && text_take(&cursor, "台")))
        return false;
    *text = cursor;
    return true;
}

// A word that is too common to count without its colon.
static bool take_short_hand_word(const char **text) {
    const char *cursor = *text;
    if (!TAKE_ANY(&cursor, "pieces in hand", "in hand", "hand", "mochigoma", "持ち", "持") ||
        *text_skip_blanks(cursor) != ':')
        return false;
    *text = cursor;
    return true;
}

bool starts_like_hand(const char *text) {
    if (hand_none_take(&text) || TAKE_ANY(&text, "残", "のこり"))
        return true;
    const PieceName *name = piece_name_take(&text);
    return name && name->kind <= GOLD;
}

// Sente: G2P is a hand, where Sente: Grace is a player.
static bool is_hand_in_letters(const char *text) {
    return *text && !text[strspn(text, "RBGSNLPEC0123456789-, ")];
}

// After 持駒 has been said once, a side and its pieces are enough: 持駒 先手 金 後手 なし.
static bool parse_owned_pieces(const char *text, HandLine *hand) {
    *hand = (HandLine){owner_take(&text)};
    if (!text_take(&text, "は"))
        label_separator_take(&text);
    hand->value = text_skip_blanks(text);
    return hand->owner.color != NO_COLOR && starts_like_hand(hand->value);
}

static bool is_hand_without_word(const char *folded, const HandLine *hand, bool has_separator) {
    const Owner *owner = &hand->owner;
    if (owner->color == NO_COLOR)
        return false;
    if (has_separator)
        return starts_like_hand(hand->value) ||
               ((unsigned char)*folded < 0x80 && is_hand_in_letters(hand->value));
    return owner->is_only_mark && !owner->may_be_bullet ? starts_like_hand(hand->value)
                                                        : is_bare_hand(hand->value);
}

bool hand_line_parse(const char *folded, HandLine *hand) {
    const char *cursor = folded;
    *hand = (HandLine){owner_take(&cursor)};
    hand->has_odd_label = !text_starts(cursor, "持駒");
    const bool has_word = take_hand_word(&cursor) || take_short_hand_word(&cursor);
    if (has_word && hand->owner.color == NO_COLOR && *text_skip_blanks(cursor) == '(')
        hand->owner = owner_take(&cursor); // 持駒(先手)
    skip_ornaments(&cursor);
    const bool has_colon = *cursor == ':' || (has_word && *cursor == '=');
    const bool has_particle = has_word && text_take(&cursor, "は");
    const bool has_separator = label_separator_take(&cursor) && !has_particle;
    if (has_separator && !*cursor && (cursor[-1] == '-' || cursor[-1] == "ー"[2]))
        cursor -= cursor[-1] == '-' ? 1 : strlen("ー"); // the dash is the value
    skip_ornaments(&cursor);
    HandLine owned;
    if (has_word && (hand->owner.color == NO_COLOR || hand->owner.may_be_bullet) &&
        parse_owned_pieces(cursor, &owned)) {
        *hand = owned;
        return true;
    }
    hand->may_be_name = !has_word;
    hand->value = cursor;
    if (!has_word)
        return is_hand_without_word(folded, hand, has_separator);
    return has_colon || (hand->owner.is_only_mark && !hand->owner.may_be_bullet) || !*cursor ||
           starts_like_hand(cursor) || is_hand_in_letters(cursor);
}

bool starts_other_hand(const char *text, HandLine *hand) {
    do
        text += strspn(text, " \t,;/|");
    while (TAKE_ANY(&text, "、", "。"));
    if (hand_line_parse(text, hand) && hand->owner.color != NO_COLOR && !hand->may_be_name)
        return true;
    return parse_owned_pieces(text, hand);
}

static bool take_length_or_grade(const char **text) {
    const char *cursor = *text;
    if (count_take(&cursor) > 0
            ? !TAKE_ANY(&cursor, "手詰め", "手詰み", "手詰", "手", "級", "段", "分で")
            : !TAKE_ANY(&cursor, "入門", "初級", "中級", "上級", "初段"))
        return false;
    *text = cursor;
    return true;
}

// Something must part a remark from the pieces, or its number could be their count.
static bool is_remark_next(const char *text) {
    return (strchr(" (),/", *text) || TAKE_ANY(&(const char *){text}, "、", "。", "の")) &&
           is_closing_remark(text);
}

bool is_closing_remark(const char *text) {
    const char *cursor = text_skip_blanks(text);
    if (text_starts(cursor, "(") && CONTAINS_ANY(cursor, "分で", "作)", "王を除", "玉を除"))
        return ends_phrase(strchrnul(cursor, ')'));
    TAKE_ANY(&cursor, "、", "。", ",", "/", "の");
    bool has_remark = false;
    for (skip_ornaments(&cursor); take_length_or_grade(&cursor); skip_ornaments(&cursor))
        has_remark = true;
    return (has_remark && ends_phrase(cursor)) || turn_line_parse(text) != NO_COLOR ||
           line_is_hint(text) || text_starts(cursor, HEADER_AUTHOR);
}

// Past what can only be pieces, which is all of most hands: the other questions are slow to ask.
static const char *past_pieces(const char *text) {
    for (;;) {
        const char *cursor = text + strspn(text, " ");
        if (!text_take(&cursor, "なし")) {
            const PieceName *name = piece_name_take(&cursor);
            if (!name || name->kind > GOLD)
                return text;
            count_take(&cursor);
        }
        text = cursor;
    }
}

size_t hand_value_length(const char *value) {
    const char *bar = strchrnul(value, '|');
    if (bar - value > MAX_CAPTION_BYTES || strlen(bar) > MAX_CAPTION_BYTES)
        return strlen(value);
    const char *row = *bar && strchr(bar + 1, '|') ? bar : NULL;
    const char *end = past_pieces(value);
    HandLine other;
    while (end != row && !ends_phrase(end) && !is_remark_next(end) &&
           !starts_other_hand(end, &other) && !starts_piece_list(end))
        text_next_code(&end);
    return (size_t)(end - value);
}

bool hand_value_is_rest(const char *value) {
    const char *start = value;
    const bool says_rest =
        TAKE_ANY(&value, "残り", "残部", "残", "のこり", "the rest", "rest", "all the rest");
    if (!says_rest)
        TAKE_ANY(&value, "その他", "他");
    TAKE_ANY(&value, "の");
    TAKE_ANY(&value, "駒");
    skip_ornaments(&value);
    const bool says_all = TAKE_ANY(&value, "全部", "全て", "全駒", "すべて", "ぜんぶ", "all");
    return (says_rest || says_all) &&
           (ends_phrase(value) || value >= start + hand_value_length(start));
}

bool is_hand_value(const char *value) {
    char pieces[4 * MAX_CAPTION_BYTES];
    Hand hand = 0;
    return hand_value_is_rest(value) ||
           (text_fold(value, hand_value_length(value), pieces, sizeof pieces) &&
            hand_parse_any_game(pieces, &hand));
}

bool is_bare_hand(const char *folded) {
    hand_separators_skip(&folded);
    return starts_like_hand(folded) && is_hand_value(folded);
}

// ▲金 alone may be a cell that has lost its bar.
static bool is_hand_beside(const char *text, bool may_be_cell) {
    HandLine hand;
    return *text && hand_line_parse(text, &hand) &&
           (!may_be_cell || !hand.may_be_name || !hand.owner.is_only_mark ||
            memchr(text, ':', (size_t)(hand.value - text)));
}

// Two bars make a row, so that one may still part two hands.
RowHands row_hands(const char *row) {
    const char *first = strchr(row, '|');
    const char *last = strrchr(row, '|');
    if (first == last)
        return (RowHands){NULL, NULL};
    const char *right = last + 1;
    const bool is_labelled = rank_label_take(&right) > 0;
    return (RowHands){row < first && is_hand_beside(row, true) ? row : NULL,
                      is_hand_beside(right, !is_labelled) ? right : NULL};
}
