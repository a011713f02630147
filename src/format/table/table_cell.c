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

void table_cell_add(Buffer *out, const char *text) {
    Buffer line = {0};
    text_add_one_line(&line, text, strlen(text));
    text = text_skip_blanks(buffer_text(&line));
    // A spreadsheet may be set to part cells at a comma or a semicolon as well.
    const bool is_quoted = strpbrk(text, "\t\",;") || strspn(text, "#{[>") > 0;
    buffer_add(out, is_quoted ? "\"" : "");
    buffer_add(out, looks_like_formula(text) ? "'" : "");
    for (; *text; text++)
        buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_add(out, is_quoted ? "\"" : "");
    out->failed |= line.failed;
    buffer_free(&line);
}

const char *table_cell_text(const char *cell) {
    return cell + (*cell == '\'' && looks_like_formula(cell));
}
