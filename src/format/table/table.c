#include "format/table/table.h"

#include "base/number.h"
#include "format/notation/stated.h"
#include "format/stream/parsers.h"
#include "format/table/table_cell.h"
#include "format/text/text.h"

#include <strings.h>

// A quote that is not closed within this many lines is taken as a plain character.
enum { MAX_CELL_LINES = 100 };

typedef struct {
    size_t line, offset;
} Place;

static const char *skip_padding(const char *text) {
    while (*text == ' ' || text_starts(text, "\xEF\xBB\xBF"))
        text += *text == ' ' ? 1 : 3;
    return text;
}

// Two stray quotes would otherwise make one cell of the rows between them.
static bool spans_rows(const Table *table, Lines *lines, size_t first, size_t last) {
    int rows = 0;
    for (size_t i = first; i <= last && first < last; i++) {
        const char *text = lines_at(lines, i).raw;
        size_t cells = 1;
        for (const char *at = text; (at = strchr(at, table->delimiter)); at++)
            cells++;
        const bool is_full = cells >= table->name_count;
        rows += (is_full || i > first) && has_position_in_cell(text, table->delimiter);
    }
    return rows > 1;
}

// From just after the opening quote to the end of the cell. False unless it is quoted as a whole.
static bool take_quoted(Table *table, Lines *lines, Place *place) {
    for (Place at = *place; at.line < place->line + MAX_CELL_LINES;) {
        const Line line = lines_at(lines, at.line);
        if (line.kind == LINE_EOF)
            return false;
        const char *text = line.raw + at.offset;
        const char *quote = strchrnul(text, '"');
        buffer_add_bytes(&table->cells, text, (size_t)(quote - text));
        if (!*quote || quote[1] == '"') {
            buffer_add_char(&table->cells, *quote ? '"' : ' ');
            at =
                *quote ? (Place){at.line, (size_t)(quote + 2 - line.raw)} : (Place){at.line + 1, 0};
            continue;
        }
        const char *end = skip_padding(quote + 1);
        const size_t first = place->line;
        *place = (Place){at.line, (size_t)(end - line.raw)};
        return (!*end || *end == table->delimiter) && !spans_rows(table, lines, first, at.line);
    }
    return false;
}

static void take_cell(Table *table, Lines *lines, Place *place) {
    Buffer *cells = &table->cells;
    const size_t start = cells->length;
    const char *raw = lines_at(lines, place->line).raw;
    const size_t offset = (size_t)(skip_padding(raw + place->offset) - raw);
    Place quoted = {place->line, offset + 1};
    if (raw[offset] == '"' && take_quoted(table, lines, &quoted)) {
        *place = quoted;
    } else {
        const char *text = lines_at(lines, place->line).raw + offset;
        const size_t length = (size_t)(strchrnul(text, table->delimiter) - text);
        cells->length = start;
        buffer_add_bytes(cells, text, length);
        place->offset = offset + length;
    }
    if (cells->length > start)
        cells->length = start + text_trimmed_length(cells->data + start, cells->length - start);
    buffer_add_char(cells, '\0');
    table->cell_count++;
}

size_t table_split(Table *table, Lines *lines) {
    buffer_clear(&table->cells);
    table->cell_count = 0;
    for (Place place = {0, 0};; place.offset++) {
        take_cell(table, lines, &place);
        if (!lines_at(lines, place.line).raw[place.offset] ||
            table->cell_count > MAX_RECORD_HEADERS)
            return place.line + 1;
    }
}

void table_take_names(Table *table) {
    const Buffer old = table->names;
    table->names = table->cells;
    table->name_count = table->cell_count;
    table->cells = old;
}

// A number could be a length, a rating or a page, so only an id and a game are guessed.
void table_make_names(Table *table) {
    buffer_clear(&table->names);
    table->name_count = table->cells.failed ? 0 : table->cell_count;
    const size_t first = table->delimiter == '|' && !*buffer_text(&table->cells);
    const char *cell = table->cells.data;
    for (size_t i = 0; i < table->name_count; i++, cell += strlen(cell) + 1) {
        if (game_label_parse(cell, &(RuleSettings){0}))
            buffer_add(&table->names, "game");
        else if (i == first)
            buffer_add(&table->names, "id");
        else
            buffer_printf(&table->names, "列%zu", i + 1 - first);
        buffer_add_char(&table->names, '\0');
    }
}

// A Markdown table's |---|---| is as good as empty.
bool table_row_is_empty(const Table *table) {
    for (size_t i = 0; i < table->cells.length; i++)
        if (!strchr("-:", table->cells.data[i]))
            return false;
    return !table->cells.failed;
}

static bool is_named(const char *name, const char *wanted) {
    return (*name | ' ') == (*wanted | ' ') && strcasecmp(name, wanted) == 0;
}

const char *column_header(const char *name) {
    if (is_named(name, "id"))
        return HEADER_ID;
    if (is_named(name, "title"))
        return HEADER_TITLE;
    return is_named(name, "author") ? HEADER_AUTHOR : name;
}

// A spreadsheet's or a data frame's ways of leaving a cell empty.
static bool is_missing(const char *value) {
    static const char *const WORDS[] = {"", "-", "?", "NA", "N/A", "#N/A", "NaN", "null", "None"};
    for (int i = 0; i < COUNT_OF(WORDS) && !is_digit(*value); i++)
        if (is_named(value, WORDS[i]))
            return true;
    return false;
}

bool column_plies_read(Builder *builder, const char *value) {
    if (is_missing(value))
        return true;
    if (stated_brinkmate_parse(value) != STATED_NOTHING)
        return builder_header(builder, HEADER_LENGTH, value);
    const int plies = stated_plies_parse(value);
    if (plies == STATED_NOTHING)
        return error_set(builder->error, "plies: expected a number or nomate, not \"%s\"",
                         text_excerpt(value, strlen(value)).text);
    char digits[16];
    *number_write(digits, (unsigned)MAX(plies, 0)) = '\0';
    return builder_plain_header(builder, HEADER_LENGTH, plies >= 0 ? digits : "不詰");
}

bool column_game_read(Builder *builder, const char *value) {
    return is_missing(value) ||
           (builder_header(builder, HEADER_GAME, value) &&
            (builder->game || error_set(builder->error, "game: there is none called \"%s\"",
                                        text_excerpt(value, strlen(value)).text)));
}

typedef struct {
    const char *sfen, *game, *plies, *moves;
} Row;

static bool read_cell(Builder *builder, const char *name, const char *cell, Row *row) {
    name = text_skip_blanks(name + (*name == '#' && name[1]));
    if (is_named(name, "id"))
        return builder_plain_header(builder, HEADER_ID, cell);
    if (is_named(name, "sfen"))
        row->sfen = cell;
    else if (is_named(name, "game"))
        row->game = cell;
    else if (is_named(name, "plies"))
        row->plies = cell;
    else if (is_named(name, "moves") || is_named(name, "moves_usi"))
        row->moves = cell;
    else if (*name && !text_starts(name, "Unnamed: ")) // a data frame's index
        return builder_header(builder, column_header(name), cell);
    return true;
}

bool table_row_read(Builder *builder, const Table *table) {
    if (table->names.failed || table->cells.failed)
        return error_out_of_memory(builder->error);
    Row row = {"", "", "", ""};
    const char *name = table->names.data;
    const char *cell = table->cells.data;
    for (size_t i = 0; i < table->cell_count; i++, cell += strlen(cell) + 1) {
        if (i >= table->name_count && *cell && table->delimiter != '\t')
            return error_set(builder->error,
                             "the row has more cells than the table has columns: "
                             "quote a cell that holds '%c'",
                             table->delimiter);
        if (i >= table->name_count)
            continue;
        const bool is_sfen = table->lacks_sfen_name && i == table->sfen_column;
        if (!read_cell(builder, is_sfen ? "sfen" : name, table_cell_text(text_skip_blanks(cell)),
                       &row))
            return false;
        name += strlen(name) + 1;
    }
    if (!*row.sfen)
        return error_set(builder->error, "the row has no sfen");
    char folded[512];
    if (text_fold(row.sfen, strlen(row.sfen), folded, sizeof folded))
        row.sfen = folded;
    return column_game_read(builder, row.game) && column_plies_read(builder, row.plies) &&
           usi_line_read(builder, row.sfen) && move_list_read(builder, row.moves);
}

void table_free(Table *table) {
    buffer_free(&table->names);
    buffer_free(&table->cells);
}
