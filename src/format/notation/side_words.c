#include "format/notation/side_words.h"

#include "format/text/text.h"

void skip_ornaments(const char **text) {
    do
        *text += strspn(*text, " \t()[]{}<>*");
    while ((**text == '\xE2' || **text == '\xE3') && // no kanji is one
           TAKE_ANY(text, "【", "】", "「", "」", "『", "』", "〔", "〕", "《", "》", "〈", "〉",
                    "・", "■", "□", "●", "○", "◎", "◆", "◇", "★", "☆", "※", "≪", "≫", "▶", "♪"));
}

bool label_separator_take(const char **text) {
    const char *start = *text;
    do
        *text += strspn(*text, ":;/=~.,-");
    while (TAKE_ANY(text, "…", "‥", "⋯", "ー", "─", "→", "⇒", "➡", "∶", "〜", "、"));
    return *text != start;
}

bool ends_phrase(const char *text) {
    TAKE_ANY(&text, "のみ", "だけ");
    TAKE_ANY(&text, "です", "があります");
    TAKE_ANY(&text, "。", ".", "!");
    skip_ornaments(&text);
    return !*text;
}

static int take_side_name(const char **text) {
    if (TAKE_ANY(text, "sente", "black"))
        return SENTE;
    return TAKE_ANY(text, "gote", "white") ? GOTE : side_word_take(text);
}

static int take_role(const char **text) {
    if (TAKE_ANY(text, "attacker", "攻め手", "自分", "あなた"))
        return SENTE;
    if (TAKE_ANY(text, "defender", "受け手", "相手方", "相手側", "相手"))
        return GOTE;
    const char *cursor = *text;
    const bool attacks = TAKE_ANY(&cursor, "攻め", "攻撃", "攻", "詰め", "詰");
    const bool defends =
        !attacks && TAKE_ANY(&cursor, "玉", "王", "受け", "受", "守備", "守り", "守");
    // 攻：23龍 and 守備駒 name a side, where 詰：12銀 is an answer.
    const bool is_short = (*cursor == ':' || TAKE_ANY(&(const char *){cursor}, "駒", "の持")) &&
                          !text_starts(*text, "詰");
    if ((!attacks && !defends) || !(is_short || TAKE_ANY(&cursor, "方", "側")))
        return NO_COLOR;
    *text = cursor;
    return attacks ? SENTE : GOTE;
}

Owner owner_take(const char **text) {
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
    if (mark != NO_COLOR || side != NO_COLOR || role != NO_COLOR)
        TAKE_ANY(text, "の", "'s");
    *text = text_skip_blanks(*text);
    mark = is_dark && role != NO_COLOR ? NO_COLOR : mark;
    const int named = side != NO_COLOR ? side : mark;
    const bool is_only_mark = mark != NO_COLOR && side == NO_COLOR && role == NO_COLOR;
    return (Owner){named != NO_COLOR ? named : role, named == NO_COLOR && role != NO_COLOR,
                   is_only_mark, is_only_mark && is_dark};
}

static int take_turn(const char **text) {
    skip_ornaments(text);
    const bool has_key = text_take(text, "手番");
    skip_ornaments(text);
    if (has_key && !text_take(text, "は"))
        label_separator_take(text);
    const Owner owner = owner_take(text);
    const bool says_turn = TAKE_ANY(text, "番", "手番", "to move", "to play") || has_key;
    return says_turn && !owner.names_role ? owner.color : NO_COLOR;
}

int turn_line_parse(const char *folded) {
    const int turn = take_turn(&folded);
    return ends_phrase(folded) ? turn : NO_COLOR;
}

int turn_line_find(const char *folded) {
    if (!strstr(folded, "番") && !strcasestr(folded, " to "))
        return NO_COLOR;
    for (const char *at = folded; *at; text_next_code(&at)) {
        const char *end = at;
        const int turn = take_turn(&end);
        const bool goes_on = strchr(" )", *end) && (strstr(end, "持") || strstr(end, "手詰"));
        if (turn != NO_COLOR && (ends_phrase(end) || goes_on))
            return turn;
    }
    return NO_COLOR;
}
