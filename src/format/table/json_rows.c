// Finding JSON objects in a stream, and reading those that are rows of a table.
#include "format/notation/stipulation.h"
#include "format/stream/parsers.h"
#include "format/table/table.h"
#include "format/text/text.h"

#include <inttypes.h>
#include <stdio.h>

// Returns where the brackets close, or NULL if they do not on this line. No string spans lines.
static const char *follow_brackets(const char *text, long *depth) {
    for (bool in_string = false; *text; text++) {
        if (in_string && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_string = !in_string;
        else if (!in_string && (*text == '{' || *text == '['))
            ++*depth;
        else if (!in_string && (*text == '}' || *text == ']') && --*depth <= 0)
            return text + 1;
    }
    return NULL;
}

// An object that was cut short must not swallow those that follow it.
size_t json_extent(Lines *lines, size_t *end) {
    long depth = 0;
    for (size_t count = 1;; count++) {
        const Line line = lines_at(lines, count - 1);
        const char *close = follow_brackets(line.text, &depth);
        *end = close ? (size_t)(close - line.text) : line.length;
        if (close || (count == 1 && text_starts(line.text, "{\"id\":\"")))
            return count;
        const bool expects_value = line.length > 0 && strchr("[,:", line.text[line.length - 1]);
        const Line next = lines_at(lines, count);
        if (next.kind == LINE_EOF || (*next.raw == '{' && !expects_value))
            return count;
    }
}

typedef struct {
    char digits[24];
} Scratch;

static const char *member_text(const JsonValue *row, const char *key, Scratch *scratch) {
    const JsonValue *value = json_member(row, key);
    const int64_t number = json_as_integer(value, INT64_MIN);
    if (number == INT64_MIN)
        return json_as_string(value, "");
    snprintf(scratch->digits, sizeof scratch->digits, "%" PRId64, number);
    return scratch->digits;
}

// A solver's `plies` depends on how it was asked to count, so only a plain row's is a statement.
static bool read_answer(Builder *builder, const JsonValue *row) {
    Scratch scratch;
    const char *verdict = json_as_string(json_member(row, "verdict"), "");
    if (!*verdict)
        return column_plies_read(builder, member_text(row, "plies", &scratch));
    return strcmp(verdict, "nomate") != 0 || json_member(row, "within") ||
           column_plies_read(builder, verdict);
}

bool json_row_read(Builder *builder, const JsonValue *row) {
    static const char *const KEPT[] = {"id", "title", "author"};
    Scratch scratch;
    for (int i = 0; i < COUNT_OF(KEPT); i++)
        builder_header(builder, column_header(KEPT[i]), member_text(row, KEPT[i], &scratch));
    if (text_starts(json_as_string(json_member(row, "command"), ""), "helpmate"))
        record_state_helpmate(builder->record);
    const char *sfen = json_as_string(json_member(row, "sfen"), "");
    const char *message = json_as_string(json_member(row, "message"), "");
    if (!*sfen)
        return error_set(builder->error, "the JSON object has neither \"sfen\" nor \"moves\"%s%s",
                         *message ? ": " : "", text_excerpt(message, strlen(message)).text);
    if (!column_game_read(builder, member_text(row, "game", &scratch)) ||
        !read_answer(builder, row) || !usi_line_read(builder, sfen))
        return false;
    const JsonValue *line = json_member(row, json_member(row, "line") ? "line" : "moves");
    for (size_t i = 0; i < json_length(line); i++)
        if (!move_list_read(builder, json_as_string(json_item(line, i), "?")))
            return false;
    return move_list_read(builder, json_as_string(line, ""));
}
