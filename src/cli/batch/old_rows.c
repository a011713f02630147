#include "cli/batch/old_rows.h"

#include "format/text/json.h"
#include "format/text/text.h"
#include "report/solve/solve_report.h"

#include <stdlib.h>

// A row of release 0.1.0 has no `command`, so that is told by the first of these fields that it
// has.
typedef struct {
    const char *field, *command;
    const OptionId *unrecorded; // options that left no trace in it, besides the rules
} UnversionedRow;

static const UnversionedRow FIRST_RELEASE[] = {
    {"findings", "audit",
     OPTIONS(OPT_IDLE, OPT_CLASSICAL, OPT_FIRST_FLAW, OPT_SOLVER_LINE, OPT_ANSWER, OPT_COOK_PROOF)},
    {"spare", "solve", OPTIONS(OPT_TREE_MOVES, OPT_TRY, OPT_PROOF)},
    {"positions", "replay", OPTIONS(OPT_MOVES, OPT_LENGTH, OPT_SHORTEST, OPT_MAX_PLIES)},
    {"moves", "moves", OPTIONS(OPT_CHECKS, OPT_FROM, OPT_TO_SQUARE)},
    {"replies", "checkmate", OPTIONS(OPT_END)},
    {"value", "eval", OPTIONS(OPT_END)},
    {"valid", "verify", OPTIONS(OPT_END)},
    {"depth", "perft", OPTIONS(OPT_DIVIDE)},
    {"record", "mine", OPTIONS(OPT_END)},
    {"difficulty", "compose", OPTIONS(OPT_END)},
    {"mirrored", "dupes", OPTIONS(OPT_END)},
};

// NULL for an error's row.
static const UnversionedRow *first_release_of(const JsonValue *row) {
    for (int i = 0; i < COUNT_OF(FIRST_RELEASE); i++)
        if (json_member(row, FIRST_RELEASE[i].field))
            return &FIRST_RELEASE[i];
    return NULL;
}

static const char *text_of(const JsonValue *row, const char *key) {
    return json_as_string(json_member(row, key), "");
}

static bool is_of_other_command(const JsonValue *row, const char *name) {
    const char *command = text_of(row, "command");
    if (*command)
        return !text_take(&command, name) || (*command && *command != ' ');
    const UnversionedRow *old = first_release_of(row);
    return old && strcmp(old->command, name) != 0;
}

static bool shows_same_goal(const JsonValue *row, const Options *options) {
    const Goal *goal = &options->goal;
    const int64_t bound = goal->has_max_plies ? goal->max_plies : INT64_MAX;
    const bool is_open = strcmp(text_of(row, "verdict"), "mate") == 0 &&
                         !json_as_bool(json_member(row, "shortest"), false);
    return strcmp(json_as_string(json_member(row, "length"), "book"), length_name(goal->length)) ==
               0 &&
           json_as_integer(json_member(row, "within"), bound) == bound &&
           json_as_integer(json_member(row, "plies"), 0) <= bound &&
           !(goal->shortest && is_open && !json_member(row, "limit")) &&
           options->tree == (json_member(row, "tree") != NULL) &&
           options->given[OPT_TRY] == (json_member(row, "try") != NULL);
}

static OldRowStatus judge_first_release(const JsonValue *row, const Context *context) {
    const Options *options = context->options;
    const char *command = context->operation->name;
    const UnversionedRow *old = first_release_of(row);
    if (!old)
        return OLD_ROW_TAKEN;
    const bool is_solve = strcmp(command, "solve") == 0;
    const bool marks_answer = json_member(row, "findings") && !json_member(row, "checks");
    if (is_of_other_command(row, command) || (is_solve && !shows_same_goal(row, options)) ||
        marks_answer != options->given[OPT_ANSWER])
        return OLD_ROW_OTHER_QUESTION;
    const OptionId *shown = OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_MAX_PLIES, OPT_TREE);
    bool is_doubtful = options->given[OPT_ZONE] || options->given[OPT_PAWN_DROP_MATE] ||
                       options->given[OPT_TRY_RULE] || context->operation->leading_arguments;
    for (OptionId id = OPT_END + 1; id < OPTION_COUNT; id++) {
        if (!option_shapes_answer(options, id) || (is_solve && option_is_among(id, shown)))
            continue;
        if (!option_is_among(id, old->unrecorded) && id != OPT_ATTACKER && id != OPT_NOTATION)
            return OLD_ROW_OTHER_QUESTION; // that release did not have it
        is_doubtful |= id != OPT_NOTATION;
    }
    return is_doubtful ? OLD_ROW_DOUBTFUL : OLD_ROW_TAKEN;
}

static bool is_of_problem(const char *line, const Problem *problem) {
    Buffer start = {0};
    row_open(problem, &start);
    const bool matches = text_starts(line, buffer_text(&start)) && !start.failed;
    buffer_free(&start);
    return matches;
}

static OldRowStatus judge_row(const char *line, const JsonValue *row, const Context *context,
                              const Problem *problem) {
    if (strcmp(text_of(row, "limit"), "signal") == 0)
        return OLD_ROW_NONE;
    if (!is_of_problem(line, problem))
        return OLD_ROW_OTHER_PROBLEM;
    if (!json_member(row, "command"))
        return judge_first_release(row, context);
    return strcmp(text_of(row, "command"), problem->command) == 0 &&
                   strcmp(text_of(row, "rules"), problem_changed_rules(problem).text) == 0
               ? OLD_ROW_TAKEN
               : OLD_ROW_OTHER_QUESTION;
}

// The length of the next line; 0 at the end, and for a last line that was cut off.
static size_t read_line(OldRows *rows) {
    const ssize_t length = rows->file ? getline(&rows->line, &rows->capacity, rows->file) : 0;
    return length > 0 && rows->line[length - 1] == '\n' ? (size_t)length : 0;
}

static OldRowStatus read_row(OldRows *rows, const Context *context, const Problem *problem,
                             Status *status) {
    const size_t length = read_line(rows);
    if (length == 0)
        return OLD_ROW_NONE;
    JsonValue *row = json_parse(rows->line, length, &(Error){0});
    const int64_t number = json_as_integer(json_member(row, "status"), -1);
    const bool is_row = number >= STATUS_OK && number <= STATUS_UNKNOWN;
    *status = is_row ? (Status)number : STATUS_ERROR;
    const OldRowStatus judged =
        is_row ? judge_row(rows->line, row, context, problem) : OLD_ROW_OTHER_PROBLEM;
    json_free(row);
    return judged;
}

OldRowStatus old_rows_take(OldRows *rows, const Context *context, BatchTask *task) {
    Status status = STATUS_OK;
    const OldRowStatus judged = read_row(rows, context, &task->item.problem, &status);
    if (judged != OLD_ROW_TAKEN) {
        old_rows_close(rows);
        return judged;
    }
    buffer_clear(&task->out);
    buffer_add(&task->out, rows->line);
    task->status = status;
    return judged;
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

bool old_row_matches(FILE *file, const Context *context, const BatchTask *task) {
    OldRows rows = {file};
    Status status = STATUS_OK;
    const OldRowStatus judged = read_row(&rows, context, &task->item.problem, &status);
    free(rows.line);
    return (judged == OLD_ROW_TAKEN || judged == OLD_ROW_DOUBTFUL) && status == task->status;
}

bool old_row_is_of_other_command(FILE *file, const Context *context) {
    OldRows rows = {file};
    const size_t length = read_line(&rows);
    JsonValue *row = length ? json_parse(rows.line, length, &(Error){0}) : NULL;
    const bool is_other =
        json_member(row, "status") &&
        (!context->options->json || is_of_other_command(row, context->operation->name));
    json_free(row);
    free(rows.line);
    return is_other;
}
