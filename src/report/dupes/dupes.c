#include "analysis/compose/problem_set.h"
#include "format/text/json.h"
#include "report/dupes/origins.h"
#include "report/dupes/similar.h"
#include "report/operation.h"

#include <stdlib.h>

#define SIMILAR_OPTIONS OPT_MATCHES, OPT_SOLVER_LINE, SEARCH_OPTIONS, OPT_NOTATION

typedef struct {
    ProblemSet set;
    Origins origins; // by number in the set
    long problems, count;
    bool has_failed;
} Duplicates;

static Status dupes_begin(Context *context) {
    const Options *options = context->options;
    if (options->similar)
        return similar_begin(context);
    for (const OptionId *id = OPTIONS(SIMILAR_OPTIONS); *id; id++)
        if (options->typed[*id])
            return context_fail(context, "--%s needs --similar", option_name(*id));
    context->wants_order = true;
    context->state = calloc(1, sizeof(Duplicates));
    return context->state ? STATUS_OK : context_fail(context, "out of memory");
}

static void add_text(const Problem *problem, const Problem *first, ProblemMatch match,
                     Buffer *out) {
    origin_add_name(problem, record_id(problem->record), out);
    // TRANSLATORS: between a problem and the earlier one that it repeats.
    buffer_add(out, _(" is "));
    origin_add_name(first, first->id, out);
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
    origin_add_json(first, out);
    json_close(out, '}');
    json_add_bool(out, "mirrored", match.mirrored);
    json_add_bool(out, "swapped", match.swapped);
    row_close(problem, STATUS_NEGATIVE, out);
}

static Status dupes_each(Context *context, const Problem *problem) {
    if (context->options->similar)
        return similar_each(context, problem);
    Duplicates *found = context->state;
    ProblemMatch match;
    // After a failure the set may have a problem with no origin.
    if (found->has_failed ||
        !problem_set_add(&found->set, &problem->pos, problem->attacker, &match) ||
        (match.is_new && !origins_put(&found->origins, match.number, problem))) {
        found->has_failed = true;
        return context_fail(context, "out of memory");
    }
    found->problems++;
    context->outcome = match.is_new ? N_("distinct") : N_("duplicate");
    if (match.is_new)
        return STATUS_OK;
    found->count++;
    const Problem first = origins_problem(&found->origins, match.number);
    (context->options->json ? add_json : add_text)(problem, &first, match, &context->out);
    return STATUS_NEGATIVE;
}

static Status dupes_end(Context *context) {
    if (context->options->similar)
        return similar_end(context);
    Duplicates *found = context->state;
    context_note(context, NULL, "%ld of %ld problems repeat an earlier one", found->count,
                 found->problems);
    problem_set_free(&found->set);
    origins_free(&found->origins);
    free(found);
    context->state = NULL;
    return STATUS_OK;
}

const Operation DUPES_OPERATION = {
    "dupes",
    OPTIONS(OPT_SIMILAR, SIMILAR_OPTIONS, OPT_JSON, OPT_OUTPUT, OPT_QUIET, OPT_THREADS,
            INPUT_OPTIONS),
    .begin = dupes_begin,
    .each = dupes_each,
    .end = dupes_end,
    .tells_sides = true,
};
