#include "format/side_lines.h"

#include "format/notation.h"
#include "format/text.h"

#include <strings.h>

#define TAKE_ANY(text, ...) take_any(text, (const char *const[]){__VA_ARGS__, NULL})

// Letters match in either case.
static bool take_any(const char **text, const char *const *words) {
    for (; *words; words++) {
        if ((**text | ' ') == (**words | ' ') && strncasecmp(*text, *words, strlen(*words)) == 0) {
            *text += strlen(*words);
            return true;
        }
    }
    return false;
}

static void skip_ornaments(const char **text) {
    do
        *text += strspn(*text, " \t()[]<>*");
    while ((unsigned char)**text >= 0x80 &&
           TAKE_ANY(text, "【", "】", "「", "」", "《", "》", "〈", "〉", "・", "■", "□", "●", "○",
                    "◆", "◇", "※"));
}

static bool ends_phrase(const char *text) {
    TAKE_ANY(&text, "です");
    TAKE_ANY(&text, "。", ".");
    skip_ornaments(&text);
    return !*text;
}

static int take_side_name(const char **text) {
    if (TAKE_ANY(text, "sente", "black"))
        return SENTE;
    return TAKE_ANY(text, "gote", "white") ? GOTE : side_word_take(text);
}

static int take_role(const char **text) {
    if (TAKE_ANY(text, "攻方", "攻め方", "詰方", "詰め方", "attacker"))
        return SENTE;
    return TAKE_ANY(text, "玉方", "受方", "受け方", "defender") ? GOTE : NO_COLOR;
}

static bool take_hand_word(const char **text) {
    return TAKE_ANY(text, "持駒", "持ち駒", "手駒", "持ちゴマ", "持ちごま", "もちごま", "駒台");
}

// An English word is too common to count without its colon.
static bool take_english_hand_word(const char **text) {
    const char *cursor = *text;
    if (!TAKE_ANY(&cursor, "pieces in hand", "in hand", "hand") || *text_skip_blanks(cursor) != ':')
        return false;
    *text = cursor;
    return true;
}

static bool starts_like_hand(const char *text) {
    if (TAKE_ANY(&text, "なし", "無し", "ナシ", "残り"))
        return true;
    const PieceName *name = piece_name_take(&text);
    return name && name->kind <= GOLD;
}

// Sente: G2P is a hand, where Sente: Grace is a player.
static bool is_hand_in_letters(const char *text) {
    return *text && !text[strspn(text, "RBGSNLPEC0123456789-, ")];
}

// Any of a mark, a side and a role, in any order: 先手▲, ▲先手(攻方)の. Returns the mark's colour.
static int take_owner(const char **text, HandLine *hand) {
    int mark = NO_COLOR;
    int side = NO_COLOR;
    int role = NO_COLOR;
    bool is_dark = false;
    for (const char *before = NULL; *text != before;) {
        skip_ornaments(text);
        before = *text;
        is_dark |= mark == NO_COLOR && starts_with_dark_gote_mark(*text);
        mark = mark == NO_COLOR ? side_mark_take(text) : mark;
        side = side == NO_COLOR ? take_side_name(text) : side;
        role = role == NO_COLOR ? take_role(text) : role;
    }
    TAKE_ANY(text, "の", "'s");
    *text = text_skip_blanks(*text);
    mark = is_dark && role != NO_COLOR ? NO_COLOR : mark;
    hand->may_be_bullet = is_dark && side == NO_COLOR && role == NO_COLOR;
    const int named = side != NO_COLOR ? side : mark;
    hand->names_role = named == NO_COLOR && role != NO_COLOR;
    hand->color = hand->names_role ? role : named;
    return side == NO_COLOR && role == NO_COLOR ? mark : NO_COLOR;
}

// After 持駒 has been said once, a side and its pieces are enough: 持駒 先手 金 後手 なし.
static bool parse_owned_pieces(const char *text, HandLine *hand) {
    take_owner(&text, hand);
    skip_ornaments(&text);
    TAKE_ANY(&text, ":", "は");
    hand->value = text_skip_blanks(text);
    hand->may_be_name = false;
    return hand->color != NO_COLOR && starts_like_hand(hand->value);
}

bool hand_line_parse(const char *folded, HandLine *hand) {
    const char *cursor = folded;
    const bool has_only_mark = take_owner(&cursor, hand) != NO_COLOR;
    const bool has_word = take_hand_word(&cursor) || take_english_hand_word(&cursor);
    skip_ornaments(&cursor);
    const bool has_colon = text_take(&cursor, ":") || (has_word && TAKE_ANY(&cursor, "=", "→"));
    if (has_word && !has_colon && text_take(&cursor, "は"))
        TAKE_ANY(&cursor, "、", ",");
    skip_ornaments(&cursor);
    HandLine owned;
    if (has_word && (hand->color == NO_COLOR || hand->may_be_bullet) &&
        parse_owned_pieces(cursor, &owned)) {
        *hand = owned;
        return true;
    }
    hand->may_be_name = !has_word;
    hand->value = cursor;
    if (has_word)
        return has_colon || (has_only_mark && !hand->may_be_bullet) || !*cursor ||
               starts_like_hand(cursor);
    if (!has_colon)
        return has_only_mark &&
               (hand->may_be_bullet ? is_bare_hand(cursor) : starts_like_hand(cursor));
    return hand->color != NO_COLOR && (starts_like_hand(cursor) || ((unsigned char)*folded < 0x80 &&
                                                                    is_hand_in_letters(cursor)));
}

static bool starts_other_hand(const char *text, HandLine *hand) {
    do
        text += strspn(text, " \t,;/|");
    while (TAKE_ANY(&text, "、", "。"));
    if (hand_line_parse(text, hand) && hand->color != NO_COLOR && !hand->may_be_name)
        return true;
    return parse_owned_pieces(text, hand);
}

bool hand_line_next(const HandLine *first, HandLine *second) {
    const char *end = first->value + hand_value_length(first->value);
    if (!*end || !starts_other_hand(end, second))
        return false;
    second->may_be_name = first->may_be_name;
    return true;
}

const char *past_rank_label(const char *text) {
    text = text_skip_blanks(text);
    if (count_take(&text) < 0 && *text >= 'a' && *text <= 'i' && strchr(" \t", text[1]))
        text++;
    return text_skip_blanks(text);
}

// ▲金 alone is a cell that has lost its bar.
static bool is_hand_beside(const char *text) {
    HandLine hand;
    return *text && hand_line_parse(text, &hand) &&
           (!hand.may_be_name || memchr(text, ':', (size_t)(hand.value - text)));
}

// Two bars make a row, so that one may still part two hands.
RowHands row_hands(const char *row) {
    const char *first = strchr(row, '|');
    const char *last = strrchr(row, '|');
    if (first == last)
        return (RowHands){NULL, NULL};
    const char *right = last[1] ? past_rank_label(last + 1) : "";
    return (RowHands){row < first && is_hand_beside(row) ? row : NULL,
                      is_hand_beside(right) ? right : NULL};
}

bool hand_line_find(const char *folded, HandLine *hand) {
    for (const char *at = folded; *at; text_next_code(&at))
        if (hand_line_parse(at, hand) && !hand->may_be_name && starts_like_hand(hand->value))
            return true;
    return false;
}

bool is_bare_hand(const char *folded) {
    Hand hand = 0;
    return starts_like_hand(folded) && hand_parse(rules_of(GAME_SHOGI), folded, &hand, &(Error){0});
}

static bool is_length_remark(const char *text) {
    skip_ornaments(&text);
    return count_take(&text) >= 0 && TAKE_ANY(&text, "手詰め", "手詰み", "手詰") &&
           ends_phrase(text);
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
    while (end != row && !ends_phrase(end) && !(strchr(" (", *end) && is_length_remark(end)) &&
           !starts_other_hand(end, &other))
        text_next_code(&end);
    return (size_t)(end - value);
}

bool hand_value_is_rest(const char *value) {
    const char *start = value;
    const bool says_rest = TAKE_ANY(&value, "残り", "残", "のこり", "the rest", "rest");
    TAKE_ANY(&value, "の");
    TAKE_ANY(&value, "駒");
    skip_ornaments(&value);
    const bool says_all = TAKE_ANY(&value, "全部", "全て", "全駒", "すべて", "ぜんぶ", "all");
    return (says_rest || says_all) &&
           (ends_phrase(value) || value >= start + hand_value_length(start));
}

int turn_line_parse(const char *folded) {
    const char *cursor = folded;
    skip_ornaments(&cursor);
    const bool has_key = text_take(&cursor, "手番");
    skip_ornaments(&cursor);
    if (has_key)
        TAKE_ANY(&cursor, ":", "は");
    HandLine owner;
    take_owner(&cursor, &owner);
    const bool says_turn = TAKE_ANY(&cursor, "番", "手番", "to move", "to play") || has_key;
    return says_turn && !owner.names_role && ends_phrase(cursor) ? owner.color : NO_COLOR;
}

int turn_line_find(const char *folded) {
    int turn = NO_COLOR;
    for (const char *at = folded; *at && turn == NO_COLOR; text_next_code(&at))
        turn = turn_line_parse(at);
    return turn;
}
