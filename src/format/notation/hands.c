// Pieces in hand, as text.
#include "format/notation/names.h"
#include "format/notation/notation.h"
#include "format/text/text.h"
#include "rules/setup.h"

#include <stdio.h>

HandText hand_text(const Rules *rules, Hand hand, Notation notation) {
    const bool japanese = notation == NOTATION_JAPANESE;
    HandText text = {""};
    char *out = text.text;
    for (int i = 0; i < COUNT_OF(HAND_ORDER); i++) {
        const int count = hand_count(hand, HAND_ORDER[i]);
        if (count == 0)
            continue;
        if (out != text.text)
            *out++ = ' ';
        if (count > 1 && !japanese)
            out += snprintf(out, 4, "%d", count);
        out = stpcpy(out, piece_text(rules, HAND_ORDER[i], notation));
        if (count > 1 && japanese)
            out = stpcpy(out, kanji_number(count).text);
    }
    if (!hand)
        stpcpy(out, japanese ? "なし" : "-");
    return text;
}

void hand_separators_skip(const char **text) {
    do
        *text = text_skip_blanks(*text);
    while (TAKE_ANY(text, ",", "、", "・", "/", "と", "&", "- ", "「", "」") ||
           (**text == '+' && (unsigned char)(*text)[1] >= 0x80 && text_take(text, "+")));
}

// A count follows a Japanese name (歩十七, 歩×2, 歩2枚) and goes before a letter (17P).
static Kind take_item(const Rules *rules, const char **text, int *count) {
    const PieceName *name = piece_name_take(text);
    if (!name) {
        *count = text_take_number(text);
        return piece_letter_take(rules, text);
    }
    if (name->kind == BISHOP)
        text_take(text, "行"); // in a move, 角行 is a bishop that goes forward
    const char *cursor = *text + strspn(*text, " ");
    const bool has_bracket = cursor == *text && text_take(&cursor, "(");
    if (TAKE_ANY(&cursor, "×", "✕", "x", "*"))
        cursor += strspn(cursor, " ");
    const bool is_set_off = cursor > *text && cursor[-1] == ' ';
    *count = count_take(&cursor);
    // In 金 2歩 the number could count either.
    if (*count >= 0 && !(is_set_off && piece_name_take(&(const char *){cursor}))) {
        text_take(&cursor, "枚");
        cursor += has_bracket && *cursor == ')';
        *text = cursor;
    }
    return piece_name_kind(rules, name);
}

bool hand_none_take(const char **text) {
    return TAKE_ANY(text, "なし", "無し", "ナシ", "無い", "ない", "無", "ありません", "none",
                    "nothing", "特になし");
}

static bool says_nothing(const char *text) {
    return (hand_none_take(&text) || TAKE_ANY(&text, "-", "ー", "0", "×")) && !*text;
}

// 金と銀の2枚 or 金銀各1枚, after that many pieces of that many kinds.
static bool is_tally(const char *text, int pieces, int kinds) {
    const bool is_each = text_take(&text, "各");
    if (!is_each && !TAKE_ANY(&text, "の計", "の", "(計", "計"))
        return false;
    const int count = count_take(&text);
    text_take(&text, "枚");
    return !*text && (is_each ? count == 1 && pieces == kinds : count == pieces);
}

bool hand_parse(const Rules *rules, const char *text, Hand *hand, Error *error) {
    char folded[1024];
    if (!text_fold_trimmed(text, strlen(text), folded, sizeof folded))
        return error_set(error, "the hand is too long");
    *hand = 0;
    const char *cursor = says_nothing(folded) ? "" : folded;
    int pieces = 0;
    hand_separators_skip(&cursor);
    for (int kinds = 0; *cursor && !is_tally(cursor, pieces, kinds); kinds++) {
        const char *item = cursor;
        int count = 0;
        const Kind kind = take_item(rules, &cursor, &count);
        if (kind == NO_KIND || kind > GOLD)
            return error_set(error, "the hand has \"%s\", which is no piece to hold in %s",
                             text_excerpt(item, strcspn(item, " ,")).text, rules->game.name);
        count = count < 0 ? 1 : count;
        const int limit = kind == PAWN ? MAX_PAWNS : MAX_OF_A_KIND;
        if (hand_count(*hand, kind) + count > limit)
            return ERROR_SET_TERMS(error, "the hand has more %ss than the limit of %d",
                                   piece_term(&rules->game, kind), limit);
        *hand += (Hand)count * hand_of(kind);
        pieces += count;
        hand_separators_skip(&cursor);
    }
    return true;
}

bool hand_parse_any_game(const char *text, Hand *hand) {
    Error unused;
    return hand_parse(rules_of(GAME_SHOGI), text, hand, &unused) ||
           hand_parse(rules_of(GAME_DOBUTSU), text, hand, &unused);
}
