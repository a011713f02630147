#include "analysis/compose/problem_set.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "report/operation.h"

#include <stdlib.h>

// Where a problem was first seen. The strings are offsets into `text` below.
typedef struct {
    size_t id, path;
    long line;
} Origin;

typedef struct {
    ProblemSet set;
    Origin *origins; // by number in the set
    size_t capacity;
    Buffer text;
    long problems, count;
} Duplicates;

static Status dupes_begin(Context *context) {
    context->state = calloc(1, sizeof(Duplicates));
    return context->state ? STATUS_OK : context_fail(context, "out of memory");
}

static size_t keep_text(Duplicates *found, const char *text) {
    const size_t offset = found->text.length;
    buffer_add_bytes(&found->text, text, strlen(text) + 1);
    return offset;
}

// Room for the origin must have been made.
static void remember(Duplicates *found, const Problem *problem, int32_t number) {
    Origin *origin = &found->origins[number];
    const bool is_same_file =
        number > 0 && strcmp(found->text.data + origin[-1].path, problem->path) == 0;
    origin->path = is_same_file ? origin[-1].path : keep_text(found, problem->path);
    origin->id = keep_text(found, *record_id(problem->record) ? problem->id : "");
    origin->line = problem->line;
}

static void add_name(const Problem *problem, const char *own_id, Buffer *out) {
    problem_add_place(problem, problem->line, out);
    if (!*own_id)
        return;
    buffer_add(out, " (");
    text_add_one_line(out, own_id, strlen(own_id));
    buffer_add_char(out, ')');
}

static void add_text(const Problem *problem, const Problem *first, ProblemMatch match,
                     Buffer *out) {
    add_name(problem, record_id(problem->record), out);
    // TRANSLATORS: between a problem and the earlier one that it repeats.
    buffer_add(out, _(" is "));
    add_name(first, first->id, out);
    buffer_add(out, match.mirrored ? _(", mirrored") : "");
    buffer_add(out, match.swapped ? _(", with colours swapped") : "");
    if (problem_small_game(problem))
        buffer_printf(out, " (%s)", problem_small_game(problem)->name);
    buffer_add_char(out, '\n');
}

static void add_json(const Problem *problem, const Problem *first, ProblemMatch match,
                     Buffer *out) {
    row_open(problem, out);
    json_add_integer(out, "file_line", problem->line);
    json_open(out, "first", '{');
    if (*first->id)
        json_add_string(out, "id", first->id);
    json_add_string(out, "file", first->path);
    json_add_integer(out, "file_line", first->line);
    json_close(out, '}');
    json_add_bool(out, "mirrored", match.mirrored);
    json_add_bool(out, "swapped", match.swapped);
    row_close(problem, STATUS_NEGATIVE, out);
}

static Status dupes_each(Context *context, const Problem *problem) {
    Duplicates *found = context->state;
    ProblemMatch match;
    if (found->text.failed ||
        !ARRAY_RESERVE(found->origins, found->capacity, found->set.index.count + 1) ||
        !problem_set_add(&found->set, &problem->pos, problem->attacker, &match))
        return context_fail(context, "out of memory");
    found->problems++;
    context->outcome = match.is_new ? N_("distinct") : N_("duplicate");
    if (match.is_new) {
        remember(found, problem, match.number);
        return found->text.failed ? context_fail(context, "out of memory") : STATUS_OK;
    }
    found->count++;
    const Origin *origin = &found->origins[match.number];
    const Problem first = {.id = found->text.data + origin->id,
                           .path = found->text.data + origin->path,
                           .line = origin->line};
    (context->options->json ? add_json : add_text)(problem, &first, match, &context->out);
    return STATUS_NEGATIVE;
}

static Status dupes_end(Context *context) {
    Duplicates *found = context->state;
    context_note(context, NULL, "%ld of %ld problems repeat an earlier one", found->count,
                 found->problems);
    problem_set_free(&found->set);
    free(found->origins);
    buffer_free(&found->text);
    free(found);
    context->state = NULL;
    return STATUS_OK;
}

const Operation DUPES_OPERATION = {
    "dupes",
    OPTIONS(OPT_JSON, OPT_OUTPUT, OPT_QUIET, OPT_THREADS, INPUT_OPTIONS),
    .begin = dupes_begin,
    .each = dupes_each,
    .end = dupes_end,
    .tells_sides = true,
    .serial = true,
};
