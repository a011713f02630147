#include "format/table/table_cell.h"

#include "format/text/text.h"

// Any ' before the sign is passed over, so that '=1 is written ''=1 and comes back whole. Japanese
// spreadsheets run full-width signs too.
static bool looks_like_formula(const char *text) {
    static const char *const SIGNS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, "'");
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (text_starts(text, SIGNS[i]))
            return true;
    return false;
}

// A spreadsheet makes 1 of 001 and a date of 1-2, and rounds a long number.
static bool looks_like_value(const char *text) {
    enum { EXACT_DIGITS = 11 };
    char folded[64];
    text += strspn(text, "'");
    if (!text_fold(text, strlen(text), folded, sizeof folded) || !is_digit(*folded))
        return false;
    const size_t digits = strspn(text, "0123456789");
    if (!text[digits])
        return digits > EXACT_DIGITS || (digits > 1 && *text == '0');
    const char *rest = folded;
    do
        rest += strspn(rest, "0123456789-/.:,% Ee");
    while (TAKE_ANY(&rest, "年", "月", "日", "時", "分"));
    return !*rest;
}

static bool needs_mark(const char *text) {
    return looks_like_formula(text) || looks_like_value(text);
}

void table_cell_add(Buffer *out, const char *text) {
    Buffer line = {0};
    text_add_one_line(&line, text, strlen(text));
    text = text_skip_blanks(buffer_text(&line));
    // A spreadsheet may be set to part cells at a comma or a semicolon as well.
    const bool is_quoted = strpbrk(text, "\t\",;") || strspn(text, "#{[>") > 0;
    buffer_add(out, is_quoted ? "\"" : "");
    buffer_add(out, needs_mark(text) ? "'" : "");
    for (; *text; text++)
        buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_add(out, is_quoted ? "\"" : "");
    out->failed |= line.failed;
    buffer_free(&line);
}

const char *table_cell_text(const char *cell) {
    return cell + (*cell == '\'' && needs_mark(cell));
}
