// Finding moves in running text: where one ends, and what magazines put round them.
#include "format/notation/pattern.h"
#include "format/notation/side_words.h"
#include "format/sheet/marks.h"
#include "format/text/text.h"

bool answer_label_take(const char **text) {
    const char *cursor = *text;
    skip_ornaments(&cursor);
    TAKE_ANY(&cursor, "▼");
    const bool has_word = TAKE_ANY(&cursor, "作意", "正解", "解答", "回答", "答え", "こたえ", "答",
                                   "詰め", "詰み", "詰", "解", "answer", "solution");
    if (!(has_word && TAKE_ANY(&cursor, "例", "解")) &&
        !TAKE_ANY(&cursor, "本手順", "手順", "順") && !has_word)
        return false;
    skip_ornaments(&cursor);
    length_remark_take(&cursor);
    skip_ornaments(&cursor);
    text_take(&cursor, "は");
    label_separator_take(&cursor);
    skip_ornaments(&cursor);
    if (length_remark_take(&cursor) >= 0)
        skip_ornaments(&cursor);
    *text = cursor;
    return true;
}

bool summary_word_take(const char **text) {
    const char *cursor = *text;
    if (!TAKE_ANY(&cursor, "の", "で", "以上"))
        return TAKE_ANY(text, "まで", "迄", "マデ");
    // …21金の3手詰 and …21金で詰み, where nothing follows.
    const char *end = cursor;
    if (!(length_remark_take(&end) >= 0 || TAKE_ANY(&end, "詰み", "詰")) || !ends_phrase(end))
        return false;
    *text = cursor;
    return true;
}

// A letter that points to a note, or a remark in brackets: (イ), (途中図), (同玉は不可). What
// begins with a number is an origin, a time or a length, and (成) or (打) belongs to the move.
static bool take_reference(const char **text) {
    const char *cursor = *text;
    if (text_take(&cursor, "(")) {
        const char *close = cursor + strcspn(cursor, "()");
        const bool is_figure = close - cursor >= 3 && text_starts(close - 3, "図");
        cursor = text_skip_blanks(cursor);
        if (*close != ')' || (!is_figure && count_take(&cursor) >= 0) ||
            TAKE_ANY(&cursor, "成", "不成", "生", "打", "まで", "迄"))
            return false;
        *text = close + 1;
        return true;
    }
    return mark_before_move_take(text) != NO_MARK;
}

// Signs that mean something else in western notation.
static bool take_sign_before_japanese(const char **text) {
    const char *cursor = *text;
    if (!*cursor || !strchr("-/;", *cursor++))
        return false;
    cursor = text_skip_blanks(cursor);
    side_mark_take(&cursor);
    if (!japanese_move_take(&cursor))
        return false;
    ++*text;
    return true;
}

void skip_between_moves(const char **text) {
    do
        *text += strspn(*text, " \t,");
    while (TAKE_ANY(text, "、", "→", "⇒", "・", "->", "※", "」") || take_reference(text) ||
           take_sign_before_japanese(text));
}

static bool is_closing_length(const char *text) {
    skip_ornaments(&text);
    return length_remark_take(&text) >= 0 && ends_phrase(text);
}

bool starts_with_japanese_move(const char *text) {
    if (!japanese_move_take(&text) && !text_take(&text, "パス"))
        return false;
    return (unsigned char)*text < 0x80 || side_mark_take(&text) != NO_COLOR ||
           TAKE_ANY(&text, "、", "→", "⇒", "・", "※", "同", "仝") || summary_word_take(&text) ||
           (text_take(&text, "。") && !*text) || japanese_move_take(&text);
}

// A mistyped move has no particle, so it is still an error.
static bool has_sentence_word(const char *text) {
    static const char *const WORDS[] = {"が", "は", "を",   "に",   "で", "と", "も",   "の",
                                        "へ", "や", "から", "なら", "だ", "。", "以下", "手詰"};
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (strstr(text, WORDS[i]))
            return true;
    return false;
}

bool is_prose_after_move(const char *text) {
    const char *item = text; // of a numbered list
    if (text_take_number(&item) >= 0 && (*item == '.' || *item == ')'))
        text = text_skip_blanks(item + 1);
    for (int count = 0;; count++) {
        const bool has_mark = side_mark_take(&text) != NO_COLOR;
        text += strspn(text, " ");
        if (!japanese_move_take(&text)) {
            Coordinates at;
            const bool has_square = coordinates_take(&text, &at);
            if (has_square || has_mark) // ▲５二の金 or ▼13手詰; anything else is a move gone wrong
                return has_mark && has_square &&
                       (text_starts(text, "の") || text_starts(text, "に") ||
                        text_starts(text, "へ") || text_starts(text, "手詰"));
            return count > 0 && (unsigned char)*text >= 0x80 && !summary_word_take(&text) &&
                   !text_starts(text, "同") && strcmp(text, "。") != 0 && has_sentence_word(text);
        }
        text += strspn(text, "!?");
        skip_between_moves(&text);
        if (is_closing_length(text))
            return false;
    }
}

// Between moves, in folded text: a move's number, a time in brackets, KIF's mark of a variation, a
// label such as 正解, or まで7手詰.
static bool take_clutter(const char **text) {
    const char *cursor = *text + strspn(*text, ";\r\n");
    skip_between_moves(&cursor);
    const char *after = cursor;
    if (cursor != *text || TAKE_ANY(&cursor, "。") || answer_label_take(&cursor) ||
        length_remark_take(&cursor) >= 0) {
        *text = cursor;
        return true;
    }
    if (text_take_number(&after) >= 0) {
        const char *next = after + strspn(after, " \t,;\r\n");
        if (*after == '.' || *after == ')')
            cursor = after + 1 + strspn(after + 1, ".");
        else if ((next > after && *next) || side_mark_take(&next) != NO_COLOR)
            cursor = after;
    } else if (*cursor == '(' && strchr(cursor, ')')) {
        cursor = strchr(cursor, ')') + 1;
        text_take(&cursor, "+");
    } else if (summary_word_take(&cursor)) {
        cursor += strcspn(cursor, "\r\n");
    }
    const bool took = cursor != *text;
    *text = cursor;
    return took;
}

// Japanese moves need nothing between them. Anything else runs to the next separator.
static const char *end_of_move(const char *text) {
    if (side_mark_take(&text) != NO_COLOR)
        text += strspn(text, " ");
    const char *end = text;
    if (japanese_move_take(&end) &&
        (japanese_move_take(&(const char *){end}) || is_closing_length(end)))
        return end;
    for (end = text; *end && !strchr(" \t,;\r\n", *end);) {
        const char *next = end;
        skip_between_moves(&next);
        if (next != end || side_mark_take(&next) != NO_COLOR || summary_word_take(&next) ||
            text_starts(end, "。"))
            break;
        if (TAKE_ANY(&end, "同", "仝"))
            end += strspn(end, " ");
        else
            text_next_code(&end);
    }
    return end;
}

// The start of a text, folded. Folding keeps the number of characters, but for a voicing mark.
typedef struct {
    char folded[1024];
} FoldedStart;

static void look_at(const char *text, FoldedStart *window) {
    size_t length = strnlen(text, sizeof window->folded / 4);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    if (!text_fold(text, length, window->folded, sizeof window->folded))
        *window->folded = '\0';
}

// The place in the text that `at` is in its window.
static const char *unfolded(const char *text, const FoldedStart *window, const char *at) {
    for (const char *folded = window->folded; folded < at && *text;) {
        const bool is_voiced = text_starts(folded, "ゾ") && !text_starts(text, "ゾ");
        text_next_code(&folded);
        text_next_code(&text);
        if (is_voiced && *text)
            text_next_code(&text);
    }
    return text;
}

size_t move_split(const char **text) {
    for (FoldedStart window;;) {
        look_at(*text = text_skip_blanks(*text), &window);
        const char *cursor = window.folded;
        if (!take_clutter(&cursor)) {
            const char *end = unfolded(*text, &window, end_of_move(cursor));
            return end > *text ? (size_t)(end - *text) : strlen(*text);
        }
        *text = unfolded(*text, &window, cursor);
    }
}
