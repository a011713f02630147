#include "format/notation/names.h"

#include "format/notation/notation.h"
#include "format/text/text.h"

#include <strings.h>

// A name comes before any that begins it.
static const PieceName PIECE_NAMES[] = {
    {"歩兵", PAWN, false},        {"歩", PAWN, false},         {"銀将", SILVER, false},
    {"銀", SILVER, false},        {"金将", GOLD, false},       {"金", GOLD, false},
    {"玉将", KING, false},        {"玉", KING, false},         {"桂馬", KNIGHT, false},
    {"桂", KNIGHT, false},        {"角", BISHOP, false},       {"飛車", ROOK, false},
    {"飛", ROOK, false},          {"香車", LANCE, false},      {"香", LANCE, false},
    {"と", PRO_PAWN, false},      {"馬", HORSE, false},        {"龍", DRAGON, false},
    {"竜", DRAGON, false},        {"王将", KING, false},       {"王", KING, false},
    {"杏", PRO_LANCE, false},     {"圭", PRO_KNIGHT, false},   {"全", PRO_SILVER, false},
    {"成香", PRO_LANCE, false},   {"成桂", PRO_KNIGHT, false}, {"成銀", PRO_SILVER, false},
    {"ライオン", KING, true},     {"らいおん", KING, true},    {"キリン", SILVER, true},
    {"きりん", SILVER, true},     {"ゾウ", KNIGHT, true},      {"ぞう", KNIGHT, true},
    {"ひよこ", PAWN, true},       {"ヒヨコ", PAWN, true},      {"にわとり", PRO_PAWN, true},
    {"ニワトリ", PRO_PAWN, true}, {"ラ", KING, true},          {"キ", SILVER, true},
    {"ゾ", KNIGHT, true},         {"ひ", PAWN, true},          {"に", PRO_PAWN, true},
    {"ら", KING, true},           {"き", SILVER, true},        {"ぞ", KNIGHT, true},
};

static const char *const NUMERALS[] = {"", "一", "二", "三", "四", "五", "六", "七", "八", "九"};

static const char *const ENDING_WORDS[ENDING_COUNT] = {
    "",       "中断",     "投了",     "持将棋",   "千日手",   "詰み",
    "不詰",   "切れ負け", "反則勝ち", "反則負け", "入玉勝ち", "不戦勝",
    "不戦敗", "封じ手",   "引き分け", "最大手数", "トライ"};

const PieceName *piece_name_take(const char **text) {
    for (int i = 0; i < COUNT_OF(PIECE_NAMES) && (unsigned char)**text >= 0x80; i++)
        if (text_take(text, PIECE_NAMES[i].text))
            return &PIECE_NAMES[i];
    return NULL;
}

Kind piece_name_kind(const Rules *rules, const PieceName *name) {
    const bool fits = name->is_animal == (rules->game.id == GAME_DOBUTSU);
    return fits && rules_has_kind(rules, name->kind) ? name->kind : NO_KIND;
}

char dobutsu_letter(char letter) {
    static const char BORROWED[] = "KRBPkrbp";
    const char *found = letter ? strchr(BORROWED, letter) : NULL;
    return (char)(found ? "LGEClgec"[found - BORROWED] : letter);
}

Kind piece_letter_take(const Rules *rules, const char **text) {
    const bool promoted = **text == '+';
    char letter = (char)((*text)[promoted] & ~0x20);
    if (rules->game.id == GAME_DOBUTSU)
        letter = dobutsu_letter(letter);
    const Kind kind = letter >= 'A' ? rules_kind_of_letter(rules, letter) : NO_KIND;
    if (kind == NO_KIND || (promoted && !rules_promotes(rules, kind)))
        return NO_KIND;
    *text += 1 + promoted;
    return promoted ? kind_promoted(kind) : kind;
}

int numeral_take(const char **text) {
    for (int number = 1; number < COUNT_OF(NUMERALS) && (unsigned char)**text >= 0x80; number++)
        if (text_take(text, NUMERALS[number]))
            return number;
    return 0;
}

int count_take(const char **text) {
    if (is_digit(**text))
        return text_take_number(text);
    const int first = numeral_take(text);
    if (text_take(text, "十"))
        return 10 * MAX(first, 1) + numeral_take(text);
    return first > 0 ? first : -1;
}

int rank_label_take(const char **text) {
    const char *cursor = *text = text_skip_blanks(*text);
    if (!*cursor || text_starts(cursor, "・")) // most cells, for speed
        return 0;
    const bool has_bracket = TAKE_ANY(&cursor, "(", "[", "【");
    const bool is_ordinal = text_take(&cursor, "第");
    TAKE_ANY(&cursor, "←", "…", ":", "-");
    int rank = count_take(&cursor);
    const int letter = *cursor | ' ';
    if (rank < 0 && letter >= 'a' && letter <= 'i' && strchr(" \t|", cursor[1])) {
        rank = letter - 'a' + 1;
        cursor++;
    }
    const bool has_unit = TAKE_ANY(&cursor, "段目", "段");
    if (rank < 1 || (is_ordinal && !has_unit) ||
        (has_bracket && !TAKE_ANY(&cursor, ")", "]", "】")) ||
        TAKE_ANY(&cursor, "手", "分", "級", "問", "番", "年", "月", "枚"))
        return 0;
    TAKE_ANY(&cursor, ":", ".");
    *text = text_skip_blanks(cursor);
    return rank;
}

int length_remark_take(const char **text) {
    const char *cursor = *text;
    const int plies = count_take(&cursor);
    if (plies < 0 || !TAKE_ANY(&cursor, "手詰め", "手詰み", "手詰", "手必至", "手必死"))
        return -1;
    *text = cursor;
    return plies;
}

// Katakana that are typed or scanned for a numeral: ２ニ歩.
static int lookalike_take(const char **text) {
    if (text_take(text, "ー"))
        return 1;
    if (text_take(text, "ニ"))
        return 2;
    return text_take(text, "ハ") ? 8 : 0;
}

bool coordinates_take(const char **text, Coordinates *at) {
    const char *cursor = *text;
    const int file = count_take(&cursor);
    if (file < 0)
        return false;
    *at = (Coordinates){file, numeral_take(&cursor)};
    if (at->rank == 0 && file < 10)
        at->rank = lookalike_take(&cursor);
    if (at->rank == 0 && *cursor >= 'a' && *cursor <= 'i')
        at->rank = *cursor++ - 'a' + 1;
    else if (at->rank == 0 && is_digit(**text) && (cursor - *text == 2 || cursor - *text == 3))
        *at = (Coordinates){file / 10, file % 10};
    else if (at->rank == 0)
        return false;
    *text = cursor;
    return true;
}

typedef struct {
    const char *text;
    Color color;
    bool is_dark;
} SideMark;

static const SideMark *side_mark_at(const char *text) {
    static const SideMark MARKS[] = {
        {"▲", SENTE, true}, {"△", GOTE, false}, {"▽", GOTE, false}, {"☗", SENTE, true},
        {"☖", GOTE, false}, {"▼", GOTE, true},  {"▴", SENTE, true}, {"▵", GOTE, false},
        {"▿", GOTE, false}, {"▾", GOTE, true},  {"⛊", SENTE, true}, {"⛉", GOTE, false},
        {"∆", GOTE, false}, {"∇", GOTE, false}, {"🔺", SENTE, true}, {"🔻", GOTE, true}};
    // Every move is asked, and most begin with a digit or a kanji.
    for (int i = 0; i < COUNT_OF(MARKS) && (*text == '\xE2' || *text == '\xF0'); i++)
        if (text_starts(text, MARKS[i].text))
            return &MARKS[i];
    return NULL;
}

int side_mark_take(const char **text) {
    const SideMark *mark = side_mark_at(*text);
    if (!mark)
        return NO_COLOR;
    *text += strlen(mark->text);
    if (!text_take(text, "\xEF\xB8\x8E")) // phones add variation selectors
        text_take(text, "\xEF\xB8\x8F");
    return (int)mark->color;
}

bool starts_with_dark_gote_mark(const char *text) {
    const SideMark *mark = side_mark_at(text);
    return mark && mark->color == GOTE && mark->is_dark;
}

int side_word_take(const char **text) {
    if (text_take(text, "先手") || text_take(text, "下手"))
        return SENTE;
    return text_take(text, "後手") || text_take(text, "上手") ? GOTE : NO_COLOR;
}

const char *side_word(Color color) {
    return color == SENTE ? "先手" : "後手";
}

const char *ending_text(Ending ending) {
    return ENDING_WORDS[ending];
}

Ending ending_take(const char **text) {
    if (text_take(text, "不詰み"))
        return ENDING_NO_MATE;
    for (Ending ending = 1; ending < ENDING_COUNT && (unsigned char)**text >= 0x80; ending++)
        if (text_take(text, ENDING_WORDS[ending]))
            return ending;
    if (text_take(text, "時間切れ") || text_take(text, "Time-up"))
        return ENDING_TIME_UP;
    if (text_take(text, "入玉宣言") || text_take(text, "宣言勝ち"))
        return ENDING_DECLARED;
    return text_take(text, "詰") ? ENDING_MATE : ENDING_NONE;
}

// The text as a writer would leave it for the next reader.
static const char *as_written(Buffer *line, const char *text) {
    buffer_clear(line);
    text_add_one_line(line, text, strlen(text));
    if (line->length > 0)
        line->data[text_trimmed_length(line->data, line->length)] = '\0';
    return text_skip_blanks(buffer_text(line));
}

const Game *header_game(const char *key, const char *value, RuleSettings *settings) {
    Buffer line = {0};
    char folded[64];
    key = as_written(&line, key);
    const bool names_game = text_fold(key, strlen(key), folded, sizeof folded) &&
                            (strcmp(folded, HEADER_GAME) == 0 || strcasecmp(folded, "game") == 0);
    const Game *game = names_game ? game_label_parse(as_written(&line, value), settings) : NULL;
    buffer_free(&line);
    return game;
}

MoveText kanji_number(int number) {
    MoveText kanji = {""};
    char *out = kanji.text;
    if (number >= 20)
        out = stpcpy(out, NUMERALS[number / 10 % 10]);
    if (number >= 10)
        out = stpcpy(out, "十");
    stpcpy(out, NUMERALS[number % 10]);
    return kanji;
}

const char *piece_text(const Rules *rules, Kind kind, Notation notation) {
    static const char *const IN_MOVES[KIND_COUNT] = {
        [PRO_LANCE] = "成香", [PRO_KNIGHT] = "成桂", [PRO_SILVER] = "成銀"};
    if (notation != NOTATION_JAPANESE)
        return rules->game.pieces[kind].letters;
    return IN_MOVES[kind] ? IN_MOVES[kind] : rules->game.pieces[kind].kanji;
}

Square square_parse(const Rules *rules, const char *text) {
    char folded[64];
    const char *cursor = folded;
    Coordinates at;
    if (!text_fold_trimmed(text, strlen(text), folded, sizeof folded) ||
        !coordinates_take(&cursor, &at) || *cursor)
        return NO_SQUARE;
    return square_at(rules, at.file, at.rank);
}

Kind kind_parse(const Rules *rules, const char *text) {
    char folded[64];
    if (!text_fold_trimmed(text, strlen(text), folded, sizeof folded))
        return NO_KIND;
    for (Kind kind = PAWN; kind < KIND_COUNT; kind++)
        if (rules_has_kind(rules, kind) &&
            strcasecmp(folded, rules->game.pieces[kind].english) == 0)
            return kind;
    const char *cursor = folded;
    const PieceName *name = piece_name_take(&cursor);
    const Kind kind = name ? piece_name_kind(rules, name) : piece_letter_take(rules, &cursor);
    return *cursor ? NO_KIND : kind;
}
