// Finding the hands in a line of any kind, and pieces that could be one.
#include "format/diagram/captions.h"
#include "format/diagram/hand_line.h"
#include "format/diagram/piece_list.h"
#include "format/notation/notation.h"
#include "format/text/text.h"

#include <ctype.h>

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

static bool mentions_piece(const char *text) {
    return CONTAINS_ANY(text, "歩", "香", "桂", "銀", "金", "角", "飛", "ひよ", "ヒヨ", "きり",
                        "キリ", "ぞう", "ゾウ");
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
    if (!mentions_piece(folded))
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

// In 王様の持駒 the word before may be an owner that is not known.
static bool follows_unknown_owner(const char *folded, const char *at) {
    const size_t length = text_trimmed_length(folded, (size_t)(at - folded));
    const char *last = folded + length - MIN(length, 3U);
    const char *before = folded + length - MIN(length, 6U);
    if (length == 1)
        return *folded == 'v';
    if (length == 0 || (last > folded && is_digit(last[-1])) || // 3手
        TAKE_ANY(&before, "問の", "題の", "図の", "面の", "番の", "回の", "日の", "初の", "在の",
                 "棋の"))
        return false;
    return TAKE_ANY(&last, "の", "側", "方", "手", "敵", "軍");
}

// The side that begins the line owns a hand further on: 後手：山田 持駒：歩, 玉方は持駒なし. False
// if that is in doubt, as △ may be a player's mark or a bullet.
static bool find_leading_owner(const char *folded, const char *at, Owner *found) {
    const Owner owner = owner_take(&folded);
    if (owner.color == NO_COLOR)
        return true;
    if (owner.is_only_mark)
        return owner.color == SENTE || owner.may_be_bullet || line_is_numbered_title(folded);
    if (TAKE_ANY(&folded, "は、", "には", "は", "に") ? folded >= at
                                                      : *folded == ':' || strchr(" (", folded[-1]))
        *found = owner;
    return true;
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
        found->may_be_defenders =
            hand.owner.color == NO_COLOR &&
            (!find_leading_owner(folded, at, &hand.owner) ||
             (hand.owner.color == NO_COLOR && follows_unknown_owner(folded, at)));
        add_hands(found, hand);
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

// Pieces that do not end the line: 金と銀を持っています, 所持品：金銀 初級.
static bool speaks_of_hand(const char *folded) {
    if (!mentions_piece(folded))
        return false;
    if (CONTAINS_ANY(folded, "持っ", "持つ", "持ち", "持駒", "もち", "駒台"))
        return !strstr(folded, "気持");
    const char *colon = strchr(folded, ':');
    const char *value = colon ? text_skip_blanks(colon + 1) : "";
    char word[MAX_CAPTION_BYTES];
    return text_fold(value, strcspn(value, " ("), word, sizeof word) && is_bare_hand(word);
}

// 頭金 is a title, where 守る側の駒は歩, or any label with pieces set off after it, may be a hand.
static void find_unlabelled(const char *folded, LineHands *found) {
    const char *pieces = trailing_pieces(folded);
    const bool may_hold_pieces = pieces || speaks_of_hand(folded);
    if (!may_hold_pieces && !CONTAINS_ANY(folded, "なし", "無し", "ナシ"))
        return;
    const bool names_side =
        CONTAINS_ANY(folded, "玉方", "受", "守", "後手", "相手", "敵", "合駒", "▽", "△", "☖");
    const char *end = folded + strlen(folded);
    const char *none = end - folded > 6 ? end - 6 : end;
    const bool says_none = *none && hand_none_take(&(const char *){none}) &&
                           (names_side || follows_separator(folded, none));
    const bool is_known = line_is_hint(folded) || known_header_key(folded);
    if (!pieces && (is_known || !(may_hold_pieces || says_none)))
        return;
    found->certainty = HAND_DOUBTFUL;
    found->count = 1;
    found->hands[0] = (HandLine){.owner.color = NO_COLOR};
    found->has_unknown_label =
        !is_known && (says_none || (pieces && follows_separator(folded, pieces)));
    found->may_be_defenders =
        found->has_unknown_label && (names_side || !line_is_numbered_title(folded));
}

static bool may_have_caption(const char *folded, LineKind kind) {
    if (kind == LINE_BORDER)
        return folded[strspn(folded, "+-")] != '\0';
    return kind == LINE_TEXT || kind == LINE_HEADER || kind == LINE_FILE_LABELS;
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
    } else if (may_have_caption(folded, kind) && !find_in_caption(folded, &found)) {
        find_unlabelled(folded, &found);
    }
    return found;
}
