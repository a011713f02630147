#include "format/csa/csa_headers.h"

#include "format/notation/handicap.h"
#include "format/text/text.h"

// Adds a KIF header's value in the form that a CSA line demands. False if it has no such form.
typedef bool ValueWriter(Buffer *out, const char *value);

static bool add_text(Buffer *out, const char *value) {
    text_add_one_line(out, value, strlen(value));
    return true;
}

static bool add_escaped(Buffer *out, const char *value) {
    for (;; value++) {
        const size_t length = strcspn(value, "\\\n");
        text_add_one_line(out, value, length);
        value += length;
        if (!*value)
            return true;
        buffer_add(out, *value == '\n' ? "\\n" : "\\\\");
    }
}

static bool add_number(Buffer *out, const char *value) {
    return !value[strspn(value, "0123456789")] && add_text(out, value);
}

// A number and the sign or word that follows it; -1, with nothing taken, if they are not there.
static int take_number_before(const char **text, const char *sign, const char *word) {
    const char *cursor = text_skip_blanks(*text);
    const int number = text_take_number(&cursor);
    if (number < 0 || !(text_take(&cursor, sign) || text_take(&cursor, word)))
        return -1;
    *text = cursor;
    return number;
}

// 2024/5/14(火) 10:00 and 2024年5月14日 are 2024/05/14 10:00:00 and 2024/05/14.
static bool add_date(Buffer *out, const char *value) {
    char folded[64];
    const char *text = folded;
    if (!text_fold_trimmed(value, strlen(value), folded, sizeof folded))
        return false;
    const int year = take_number_before(&text, "/", "年");
    const int month = take_number_before(&text, "/", "月");
    const int day = take_number_before(&text, "日", "");
    if (year < 1000 || month < 0 || day < 0)
        return false;
    buffer_printf(out, "%d/%02d/%02d", year, month, day);
    text = text_skip_blanks(text);
    if (*text == '(' && strcspn(text, ")") == strlen("(火") && strchr(text, ')'))
        text += strlen("(火)");
    if (!*text)
        return true;
    const int hour = take_number_before(&text, ":", "時");
    const int minute = take_number_before(&text, "分", "");
    const int second = text_take(&text, ":") ? text_take_number(&text) : 0;
    buffer_printf(out, " %02d:%02d:%02d", hour, minute, second);
    return hour >= 0 && minute >= 0 && second >= 0 && !*text;
}

// In seconds.
typedef struct {
    int64_t main, byoyomi;
} TimeLimit;

// V2.2's 00:25+30, V3.0's 1500+30+0, or KIF's 各25分, 1時間30分 and 25分+30秒.
static bool time_limit_parse(const char *value, TimeLimit *limit) {
    char folded[64];
    const char *text = folded;
    if (!text_fold_trimmed(value, strlen(value), folded, sizeof folded))
        return false;
    limit->main = take_number_before(&text, "+", "+");
    if (limit->main >= 0) {
        limit->byoyomi = text_take_number(&text);
        return limit->byoyomi >= 0 && strcmp(text, "+0") == 0;
    }
    text_take(&text, "各");
    const int64_t hours = take_number_before(&text, ":", "時間");
    const int64_t minutes = take_number_before(&text, "分", "");
    limit->main = 3600 * MAX(hours, 0) + 60 * MAX(minutes, 0);
    limit->byoyomi = text_take(&text, "+") ? take_number_before(&text, "秒", "") : 0;
    const bool has_unit = strstr(folded, "分") || strstr(folded, "時間") || strchr(folded, '+');
    return has_unit && (hours >= 0 || minutes >= 0) && limit->byoyomi >= 0 && !*text;
}

static bool add_time_limit(Buffer *out, const char *value) {
    TimeLimit limit;
    if (!time_limit_parse(value, &limit) || limit.main % 60 != 0)
        return false;
    buffer_printf(out, "%02d:%02d+%02d", (int)(limit.main / 3600), (int)(limit.main / 60 % 60),
                  (int)limit.byoyomi);
    return true;
}

// Main time, byoyomi and increment, in seconds.
static bool add_time(Buffer *out, const char *value) {
    const char *text = value;
    int fields = 0;
    for (; is_digit(*text) && ++fields < 4; text_take(&text, fields < 3 ? "+" : ""))
        text += strspn(text, "0123456789.");
    if (fields == 3 && !*text)
        return add_text(out, value);
    TimeLimit limit;
    if (!time_limit_parse(value, &limit))
        return false;
    buffer_printf(out, "%lld+%d+0", (long long)limit.main, (int)limit.byoyomi);
    return true;
}

typedef struct {
    const char *kif_key, *csa_key;
    CsaVersion since;
    ValueWriter *add_value;
} HeaderLine;

// The first that can hold a header is written.
static const HeaderLine HEADER_LINES[] = {
    {"棋戦", "EVENT", CSA_V2_2, add_text},
    {"場所", "SITE", CSA_V2_2, add_text},
    {"開始日時", "START_TIME", CSA_V2_2, add_date},
    {"終了日時", "END_TIME", CSA_V2_2, add_date},
    {"持ち時間", "TIME", CSA_V3_0, add_time},
    {"持ち時間", "TIME_LIMIT", CSA_V2_2, add_time_limit},
    {"先手持ち時間", "TIME+", CSA_V3_0, add_time},
    {"後手持ち時間", "TIME-", CSA_V3_0, add_time},
    {"戦型", "OPENING", CSA_V2_2, add_text},
    {"最大手数", "MAX_MOVES", CSA_V3_0, add_number},
    {"持将棋", "JISHOGI", CSA_V3_0, add_number},
    {"備考", "NOTE", CSA_V3_0, add_escaped},
    {HEADER_GAME, "GAME", CSA_V2_2, add_text},
};

static const char *kif_key_of(const char *csa_key) {
    for (int i = 0; i < COUNT_OF(HEADER_LINES); i++)
        if (strcmp(csa_key, HEADER_LINES[i].csa_key) == 0)
            return HEADER_LINES[i].kif_key;
    return csa_key;
}

bool csa_header_read(Builder *builder, const char *key, const char *value, CsaVersion version) {
    if (version < CSA_V3_0 || strcmp(key, "NOTE") != 0)
        return builder_header(builder, kif_key_of(key), value);
    Buffer note = {0};
    while (*value) {
        if (text_take(&value, "\\n"))
            buffer_add_char(&note, '\n');
        else if (text_take(&value, "\\\\"))
            buffer_add_char(&note, '\\');
        else
            buffer_add_char(&note, *value++);
    }
    builder->record->failed |= note.failed;
    const bool read = builder_header(builder, kif_key_of(key), buffer_text(&note));
    buffer_free(&note);
    return read;
}

// Leaves `out` as it was if the value does not fit.
static bool print_line(Buffer *out, const char *key, ValueWriter *add_value, const char *value) {
    const size_t start = out->length;
    buffer_add_char(out, '$');
    add_text(out, key);
    buffer_add_char(out, ':');
    const bool fits = add_value(out, value);
    if (fits)
        buffer_add_char(out, '\n');
    else if (out->length > start)
        out->data[out->length = start] = '\0';
    return fits;
}

static void print_header(Buffer *out, const char *key, const char *value, CsaVersion version) {
    key = kif_key_of(key); // or a header called TIME would pass for V3.0's line
    for (const HeaderLine *line = HEADER_LINES; line < HEADER_LINES + COUNT_OF(HEADER_LINES);
         line++)
        if (line->since <= version && strcmp(key, line->kif_key) == 0 &&
            print_line(out, line->csa_key, line->add_value, value))
            return;
    print_line(out, key, add_text, value);
}

void csa_headers_print(Printer *printer, CsaVersion version) {
    const Record *record = printer->record;
    const Game *game = &record->start.rules->game;
    const char *const players[] = {player_name(record, SENTE), player_name(record, GOTE)};
    Buffer *out = printer->out;
    for (Color color = SENTE; color <= GOTE; color++)
        if (*players[color]) {
            buffer_add(out, color == SENTE ? "N+" : "N-");
            add_text(out, players[color]);
            buffer_add_char(out, '\n');
        }
    for (int i = 0; i < record->header_count; i++) {
        const char *key = record_text(record, record->headers[i].key);
        const char *value = record_text(record, record->headers[i].value);
        if (!*value || value == players[SENTE] || value == players[GOTE])
            continue;
        if (!*key || strchr(key, ':') || strlen(key) > 200 ||
            header_game(key, value, &(RuleSettings){0}))
            printer->dropped |= DROPPED_HEADERS;
        else
            print_header(out, key, value, version);
    }
    if (game_needs_naming(game))
        print_header(out, HEADER_GAME, game_label(game).text, version);
}
