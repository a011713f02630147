#include "format/stream/splitter.h"

#include "format/diagram/hand_line.h"
#include "format/diagram/saved_head.h"
#include "format/stream/parsers.h"
#include "format/text/text.h"

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

// In Markdown a heading may give the hand of the board below it.
static bool heads_a_board(Lines *lines, const Line *remark) {
    if (line_hands(remark->folded, remark->kind).certainty == HAND_ABSENT)
        return false;
    size_t next = 1;
    while (next < 100 && lines_at(lines, next).kind <= LINE_BOOKMARK)
        next++;
    return lines_at(lines, next).kind > LINE_SIGNATURE && lines_at(lines, next).kind < LINE_HEADING;
}

// Drops what holds nothing: a remark, or the punctuation of an array of JSON objects.
static bool drop_filler(Splitter *splitter, const Line *line) {
    const bool near_json = line->kind == LINE_JSON || splitter->in_json;
    const char *rest = line->text + (near_json ? strspn(line->text, "[], \t") : 0);
    const bool is_row = splitter->table.delimiter &&
                        strchr(line->text, splitter->table.delimiter) &&
                        !text_starts(line->text, "# ");
    if ((line->kind == LINE_REMARK && !is_row && !heads_a_board(&splitter->lines, line)) ||
        (line->length > 0 && !*rest)) {
        lines_drop(&splitter->lines, 1);
        splitter->strays -= splitter->strays > 0;
        return true;
    }
    if (rest == line->text || *rest != '{')
        return false;
    lines_drop_until(&splitter->lines, rest);
    return true;
}

static void begin_table(Splitter *splitter) {
    splitter->table.delimiter = columns_delimiter(lines_at(&splitter->lines, 0).folded);
    lines_drop(&splitter->lines, table_split(&splitter->table, &splitter->lines));
    table_take_names(&splitter->table);
    splitter->table.lacks_sfen_name = false;
}

// Names have no digits, where a row that has gone wrong has.
static bool may_name_columns(Lines *lines) {
    const char delimiter = position_cell(lines_at(lines, 1).folded).delimiter;
    const char *text = lines_at(lines, 0).folded;
    return strchr(text, delimiter) && !strpbrk(text, "0123456789/");
}

// The row that shows where the position is may have a row of names above it, none of them "sfen".
static void begin_table_by_look(Splitter *splitter, bool has_names) {
    Lines *lines = &splitter->lines;
    Table *table = &splitter->table;
    const Line row = lines_at(lines, has_names);
    const PositionCell cell = position_cell(row.folded);
    table->delimiter = cell.delimiter;
    table->lacks_sfen_name = true;
    table->sfen_column = cell.column;
    for (const char *at = row.raw; at < row.text; at++) // empty cells before the text
        table->sfen_column += *at == cell.delimiter;
    const size_t count = table_split(table, lines);
    if (has_names) {
        lines_drop(lines, count);
        table_take_names(table);
    } else {
        table_make_names(table);
    }
}

// A table goes on until a line that is plainly something else.
static bool continues_table(Splitter *splitter, const Line *line) {
    Table *table = &splitter->table;
    if (table->delimiter && line->kind > LINE_BOOKMARK && !strchr(line->raw, table->delimiter) &&
        (line->kind != LINE_SFEN || table->name_count > 1))
        table->delimiter = 0;
    return table->delimiter && line->kind != LINE_COLUMNS && line->kind != LINE_JSON;
}

// Text may be a title until the line after it shows otherwise. In a list of SFEN, ASCII text is
// taken for a bad line at once, so that whoever feeds a pipe gets an answer for it.
static size_t count_leading_text(Splitter *splitter) {
    size_t count = 0;
    for (;; count++) {
        const Line line = lines_at(&splitter->lines, count);
        if (line.kind > LINE_BOOKMARK)
            return count;
        if (count == 0 && splitter->in_list && line.length > 0 && is_ascii(line.text) &&
            !strchr(line.text, ':')) {
            splitter->strays = 1;
            return 1;
        }
    }
}

static Section find_record(Lines *lines, LineKind kind) {
    Section section = {AT_SFEN, 1, 0};
    if (kind == LINE_EOF)
        return (Section){AT_END, 0, 0};
    if (kind == LINE_CSA)
        return (Section){AT_CSA, csa_extent(lines), 0};
    if (kind == LINE_PSN)
        return (Section){AT_PSN, psn_extent(lines), 0};
    if (kind < LINE_CSA)
        return (Section){AT_KIF, kif_extent(lines), 0};
    if (kind == LINE_JSON) {
        section.content = AT_JSON;
        section.count = json_extent(lines, &section.json_end);
    }
    return section;
}

// `kind` is that of the line after `leading` lines of text. False if the search is to go on, as a
// table has begun or the text is marked as stray.
static bool begin_section(Splitter *splitter, LineKind kind, size_t leading, Section *section) {
    Lines *lines = &splitter->lines;
    *section = (Section){AT_STRAY, leading, 0};
    if (kind == LINE_COLUMNS) {
        lines_drop(lines, leading);
        begin_table(splitter);
        return false;
    }
    if (kind == LINE_CELLS && leading > 0) {
        if (leading == 1 && may_name_columns(lines))
            begin_table_by_look(splitter, true);
        else
            splitter->strays = MAX(leading - 1, 1U);
        return false;
    }
    if (kind == LINE_SFEN && leading > 0) {
        splitter->strays = leading;
        return false;
    }
    if (kind == LINE_CELLS) {
        begin_table_by_look(splitter, false);
        *section = (Section){AT_ROW, table_split(&splitter->table, lines), 0};
    } else if (leading == 0 && splitter->after_bare_sfen &&
               text_starts(lines_at(lines, 0).folded, "moves ")) {
        *section = (Section){AT_LOOSE_MOVES, 1, 0};
    } else if (leading == 0 || kind < LINE_CSA) {
        *section = find_record(lines, kind);
    }
    return true;
}

Section splitter_find(Splitter *splitter) {
    Lines *lines = &splitter->lines;
    for (;;) {
        const Line line = lines_first(lines, splitter->table.delimiter);
        if (drop_filler(splitter, &line))
            continue;
        if (splitter->strays > 0) {
            splitter->strays--;
            return (Section){AT_STRAY, 1, 0};
        }
        if (continues_table(splitter, &line)) {
            const size_t count = table_split(&splitter->table, lines);
            if (line.kind == LINE_UNREADABLE || !table_row_is_empty(&splitter->table))
                return (Section){AT_ROW, count, 0};
            lines_drop(lines, count);
            continue;
        }
        const size_t leading = count_leading_text(splitter);
        const LineKind kind = splitter->strays ? LINE_SFEN : lines_at(lines, leading).kind;
        if ((kind < LINE_CSA || kind == LINE_PSN) && saved_head_settle(lines))
            continue;
        Section section;
        if (begin_section(splitter, kind, leading, &section))
            return section;
    }
}

void splitter_drop(Splitter *splitter, const Section *section) {
    Lines *lines = &splitter->lines;
    splitter->in_json = section->content == AT_JSON;
    splitter->after_bare_sfen =
        section->content == AT_SFEN && !strstr(lines_at(lines, 0).folded, "moves");
    splitter->in_list =
        section->content == AT_SFEN || (section->content == AT_STRAY && splitter->in_list);
    if (!splitter->in_json || section->json_end >= lines_at(lines, section->count - 1).length) {
        lines_drop(lines, section->count);
        return;
    }
    lines_drop(lines, section->count - 1);
    lines_drop_until(lines, text_skip_blanks(lines_at(lines, 0).text + section->json_end));
}
