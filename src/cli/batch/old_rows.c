#include "cli/batch/old_rows.h"

#include "cli/report.h"
#include "format/json.h"

#include <stdlib.h>
#include <string.h>

// The length of the next line; 0 at the end, and for a last line that was cut off.
static size_t read_line(OldRows *rows) {
    const ssize_t length = rows->file ? getline(&rows->line, &rows->capacity, rows->file) : 0;
    return length > 0 && rows->line[length - 1] == '\n' ? (size_t)length : 0;
}

static bool is_row_of(const char *line, const Problem *problem, Buffer *scratch) {
    buffer_clear(scratch);
    row_open(problem, scratch);
    const bool matches = strncmp(line, buffer_text(scratch), scratch->length) == 0;
    buffer_clear(scratch);
    return matches;
}

// A row of `solve` answers another question if its length or its bound is not the goal's.
static bool answers_goal(const JsonValue *row, const Goal *goal) {
    if (!json_member(row, "shortest") || json_member(row, "findings"))
        return true;
    const int64_t bound = goal->has_max_plies ? goal->max_plies : INT64_MAX;
    return strcmp(json_as_string(json_member(row, "length"), "book"), length_name(goal->length)) ==
               0 &&
           json_as_integer(json_member(row, "within"), bound) == bound &&
           json_as_integer(json_member(row, "plies"), 0) <= bound;
}

OldRowStatus old_rows_take(OldRows *rows, const Goal *goal, Task *task) {
    const size_t length = read_line(rows);
    if (length == 0) {
        old_rows_close(rows);
        return OLD_ROW_NONE;
    }
    Error ignored;
    JsonValue *row = json_parse(rows->line, length, &ignored);
    const int64_t status = json_as_integer(json_member(row, "status"), -1);
    const bool was_cut_short = strcmp(json_as_string(json_member(row, "limit"), ""), "signal") == 0;
    const bool is_same_question = answers_goal(row, goal);
    json_free(row);
    if (was_cut_short) {
        old_rows_close(rows);
        return OLD_ROW_NONE;
    }
    if (!is_same_question || status < STATUS_OK || status > STATUS_UNKNOWN ||
        !is_row_of(rows->line, &task->item.problem, &task->out))
        return OLD_ROW_FOREIGN;
    buffer_add_bytes(&task->out, rows->line, length);
    task->status = (Status)status;
    return OLD_ROW_TAKEN;
}

bool old_rows_remain(OldRows *rows) {
    return read_line(rows) > 0;
}

void old_rows_close(OldRows *rows) {
    if (rows->file)
        fclose(rows->file);
    free(rows->line);
    *rows = (OldRows){0};
}
