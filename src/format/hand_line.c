#include "format/hand_line.h"

#include "format/notation.h"
#include "format/piece_list.h"
#include "format/text.h"

#include <ctype.h>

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

static bool starts_like_hand(const char *text) {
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

static bool starts_other_hand(const char *text, HandLine *hand) {
    do
        text += strspn(text, " \t,;/|");
    while (TAKE_ANY(&text, "、", "。"));
    if (hand_line_parse(text, hand) && hand->owner.color != NO_COLOR && !hand->may_be_name)
        return true;
    return parse_owned_pieces(text, hand);
}

// 3手詰, 後手番, a hint, the author, or (5分で初段).
static bool is_closing_remark(const char *text) {
    const char *cursor = text_skip_blanks(text);
    if (text_starts(cursor, "(") && (strstr(cursor, "分で") || strstr(cursor, "作)")))
        return ends_phrase(strchrnul(cursor, ')'));
    skip_ornaments(&cursor);
    return (length_remark_take(&cursor) >= 0 && ends_phrase(cursor)) ||
           turn_line_parse(text) != NO_COLOR || line_is_hint(text) ||
           text_starts(cursor, HEADER_AUTHOR);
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
    while (end != row && !ends_phrase(end) && !(strchr(" (", *end) && is_closing_remark(end)) &&
           !starts_other_hand(end, &other) && !starts_piece_list(end))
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

static bool is_hand_value(const char *value) {
    char pieces[4 * MAX_CAPTION_BYTES];
    Hand hand = 0;
    return hand_value_is_rest(value) ||
           (text_fold(value, hand_value_length(value), pieces, sizeof pieces) &&
            hand_parse_any_game(pieces, &hand));
}

bool is_bare_hand(const char *folded) {
    return starts_like_hand(folded) && is_hand_value(folded);
}

// Is there no word left, outside brackets?
static bool has_only_signs(const char *text) {
    for (const char *end = text + strnlen(text, MAX_CAPTION_BYTES); text < end;) {
        if (*text == '(' && strchr(text, ')'))
            text = strchr(text, ')');
        const int32_t code = text_next_code(&text);
        if (code < 0x80 ? isalnum(code) : code > 0x3040 && code < 0xA000 && code != 0x30FC)
            return false;
    }
    return true;
}

// The pieces of dobutsu count only by their whole names, as words end in ひ and き too.
static bool is_piece_run(const char *text) {
    int count = 0;
    for (; !ends_phrase(text) && !(count > 0 && (has_only_signs(text) || is_closing_remark(text)));
         count++) {
        const PieceName *name = piece_name_take(&text);
        if (!name || name->kind > GOLD || (name->is_animal && strlen(name->text) <= strlen("ひ")))
            return false;
        if (*text == ' ' && is_closing_remark(text))
            return true;
        do
            text += strspn(text, " ,/x0123456789");
        while (TAKE_ANY(&text, "、", "・", "×", "枚", "と", "各") || count_take(&text) >= 0);
    }
    return count > 0;
}

// Both ends of a long text are searched, and its middle is not.
static const char *next_to_search(const char *text, const char *at, const char *end) {
    text_next_code(&at);
    if (at - text > MAX_CAPTION_BYTES && end - at > MAX_CAPTION_BYTES)
        at = end - MAX_CAPTION_BYTES;
    return at;
}

const char *trailing_pieces(const char *folded) {
    if (!CONTAINS_ANY(folded, "歩", "香", "桂", "銀", "金", "角", "飛", "ひよ", "ヒヨ", "きり",
                      "キリ", "ぞう", "ゾウ"))
        return NULL;
    const char *end = folded + strlen(folded);
    for (const char *at = folded; at < end; at = next_to_search(folded, at, end)) {
        const char *piece = at;
        Coordinates square;
        if ((unsigned char)*at < 0x80 && !is_digit(*at))
            continue;
        if (TAKE_ANY(&piece, "同 ", "同") || coordinates_take(&piece, &square)) {
            if (piece_name_take(&piece) && ends_phrase(piece))
                return NULL;
        } else if ((unsigned char)*at >= 0x80 && is_piece_run(at)) {
            return at;
        }
    }
    return NULL;
}

// ▲金 alone is a cell that has lost its bar.
static bool is_hand_beside(const char *text) {
    HandLine hand;
    return *text && hand_line_parse(text, &hand) &&
           (!hand.may_be_name || !hand.owner.is_only_mark ||
            memchr(text, ':', (size_t)(hand.value - text)));
}

// Two bars make a row, so that one may still part two hands.
RowHands row_hands(const char *row) {
    const char *first = strchr(row, '|');
    const char *last = strrchr(row, '|');
    if (first == last)
        return (RowHands){NULL, NULL};
    const char *right = last + 1;
    rank_label_take(&right);
    return (RowHands){row < first && is_hand_beside(row) ? row : NULL,
                      is_hand_beside(right) ? right : NULL};
}

// Adds the hand, and those that follow it on the line. One with no owner is the other side's.
static void add_hands(LineHands *found, HandLine hand) {
    while (found->count < COUNT_OF(found->hands)) {
        HandLine *added = &found->hands[found->count++];
        *added = hand;
        const char *end = hand.value + hand_value_length(hand.value);
        if (!*end || !starts_other_hand(end, &hand))
            return;
        if (added->owner.color == NO_COLOR)
            added->owner = (Owner){(int)opponent((Color)hand.owner.color), hand.owner.names_role};
    }
}

static void add_hands_at(LineHands *found, const char *text) {
    HandLine hand;
    if (text && hand_line_parse(text, &hand))
        add_hands(found, hand);
}

static HandCertainty certainty_of_own_line(const char *folded, const LineHands *found) {
    const HandLine *hand = &found->hands[0];
    if (!hand->may_be_name && memchr(folded, ':', (size_t)(hand->value - folded)))
        return HAND_LABELLED;
    if (!is_hand_value(hand->value))
        return HAND_DOUBTFUL;
    const bool may_be_player = hand->may_be_name && found->count == 1 && !hand->owner.names_role &&
                               side_mark_take(&folded) == NO_COLOR;
    return may_be_player ? HAND_MENTIONED : HAND_LABELLED;
}

// In 相手の持駒 the word before may be an owner that is not known.
static bool follows_unknown_owner(const char *folded, const char *at) {
    static const char *const ENDS[] = {"の", "側", "方", "手", "敵", "軍"};
    const size_t length = text_trimmed_length(folded, (size_t)(at - folded));
    for (int i = 0; i < COUNT_OF(ENDS); i++) {
        const size_t size = strlen(ENDS[i]);
        if (length >= size && text_starts(folded + length - size, ENDS[i]))
            return !(length >= 4 && is_digit(folded[length - 4]) && folded + length < at); // 3手
    }
    return false;
}

bool may_mention_hand(const char *text) {
    return CONTAINS_ANY(text, "持", "駒", "もち", "モチ", "hand", "Hand");
}

static bool find_in_caption(const char *folded, LineHands *found) {
    if (!may_mention_hand(folded))
        return false;
    const char *end = folded + strlen(folded);
    for (const char *at = folded; at < end; at = next_to_search(folded, at, end)) {
        HandLine hand;
        if (!hand_line_parse(at, &hand) || !starts_like_hand(hand.value) || hand.may_be_name)
            continue;
        add_hands(found, hand);
        found->may_be_defenders = hand.owner.color == NO_COLOR && follows_unknown_owner(folded, at);
        found->has_unknown_label = found->may_be_defenders;
        found->certainty =
            is_hand_value(hand.value) && !found->may_be_defenders ? HAND_MENTIONED : HAND_DOUBTFUL;
        return true;
    }
    return false;
}

static bool follows_separator(const char *folded, const char *at) {
    const char *last = at - (at > folded);
    while (last > folded && (*last & 0xC0) == 0x80)
        last--;
    const char *after = last;
    skip_ornaments(&after);
    return at == folded ? strchr(folded, ' ') != NULL
                        : after > last || label_separator_take(&last) || text_starts(last, "は");
}

// 頭金 is a title, where 守る側の駒は歩, or any label with pieces set off after it, may be a hand.
static void find_unlabelled(const char *folded, LineHands *found) {
    const char *pieces = trailing_pieces(folded);
    if (!pieces && !CONTAINS_ANY(folded, "なし", "無し", "ナシ"))
        return;
    const bool names_side =
        CONTAINS_ANY(folded, "玉方", "受", "守", "後手", "相手", "敵", "▽", "△", "☖");
    const char *end = folded + strlen(folded);
    const char *none = end - folded > 6 ? end - 6 : end;
    const bool says_none = *none && hand_none_take(&(const char *){none}) &&
                           (names_side || follows_separator(folded, none));
    if (!pieces && (line_is_hint(folded) || known_header_key(folded)))
        return;
    if (!pieces && !says_none)
        return;
    found->certainty = HAND_DOUBTFUL;
    found->count = 1;
    found->hands[0] = (HandLine){.owner.color = NO_COLOR};
    found->has_unknown_label = !line_is_hint(folded) && !known_header_key(folded) &&
                               (says_none || (pieces && follows_separator(folded, pieces)));
    found->may_be_defenders =
        found->has_unknown_label && (names_side || !line_is_numbered_title(folded));
}

LineHands line_hands(const char *folded, LineKind kind) {
    LineHands found = {HAND_ABSENT};
    if (kind == LINE_HAND) {
        add_hands_at(&found, folded);
        found.certainty = certainty_of_own_line(folded, &found);
    } else if (kind == LINE_ROW || kind == LINE_PIECES) {
        const RowHands beside = kind == LINE_ROW ? row_hands(folded) : piece_list_hands(folded);
        add_hands_at(&found, beside.left);
        if (!beside.left || kind == LINE_ROW || found.count == 1)
            add_hands_at(&found, beside.right);
        found.certainty = found.count > 0 ? HAND_LABELLED : HAND_ABSENT;
    } else if (kind == LINE_COMMENT || kind == LINE_REMARK) {
        // Markdown has a list's item where KIF has a comment, and a heading where it has a remark.
        if (find_in_caption(folded, &found) && kind == LINE_REMARK && folded[1] != '#')
            found.certainty = HAND_DOUBTFUL;
    } else if ((kind == LINE_TEXT || kind == LINE_HEADER || kind == LINE_FILE_LABELS) &&
               !find_in_caption(folded, &found)) {
        find_unlabelled(folded, &found);
    }
    return found;
}
