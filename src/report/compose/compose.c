#include "analysis/compose/compose.h"

#include "base/clock.h"
#include "base/random.h"
#include "report/compose/new_problem.h"
#include "report/operation.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_PLIES = 5, SHORT_SEEDS = 1000000 };

typedef struct {
    Context *context;
    uint64_t seed;
    long written, wanted;
    int number; // within the present length
    Status status;
} Composing;

static void show_status(const Composing *composing, const char *text) {
    const Context *context = composing->context;
    if (!context->options->quiet && context->front_end->show_status)
        context->front_end->show_status(text);
}

static void show_progress(const Composing *composing) {
    char text[64];
    snprintf(text, sizeof text, _("composed %ld of %ld"), composing->written, composing->wanted);
    show_status(composing, text);
}

static bool write_problem(const Draft *problem, void *argument) {
    Composing *composing = argument;
    char id[80];
    snprintf(id, sizeof id, "%s-%" PRIu64 "-%02d-%03d", problem->pos.rules->game.name,
             composing->seed, problem->plies, ++composing->number);
    const NewProblem made = {
        id, &problem->pos, problem->line, problem->plies, N_("machine-composed"), .path = ""};
    show_status(composing, NULL);
    if (new_problem_write(composing->context, &made, composing->written++) == STATUS_ERROR ||
        !composing->context->front_end->flush(composing->context))
        composing->status = STATUS_ERROR;
    show_progress(composing);
    return composing->status != STATUS_ERROR;
}

// Returns whether to go on with the next length.
static bool compose_length(Composing *composing, const ComposeRequest *request) {
    Context *context = composing->context;
    composing->number = 0;
    show_progress(composing);
    const ComposeEnd end = compose_run(request);
    show_status(composing, NULL);
    if (end == COMPOSE_NO_MEMORY)
        composing->status = context_fail(context, "out of memory");
    if (end != COMPOSE_DONE)
        composing->status = status_worse(composing->status, STATUS_UNKNOWN);
    if (end == COMPOSE_BARREN || end == COMPOSE_TIMED_OUT)
        context_note(context, NULL, "only %d of %d problems of %d plies were made: %s",
                     composing->number, request->count, request->plies,
                     end == COMPOSE_BARREN ? _("many attempts in a row found no more")
                                           : _("the time limit was reached"));
    return composing->status != STATUS_ERROR && end != COMPOSE_STOPPED;
}

static bool read_request(Context *context, ComposeRequest *request, int *most) {
    const Options *options = context->options;
    const GameId game = options->read.game ? options->read.game->id : GAME_SHOGI;
    const bool has_plies = options->given[OPT_PLIES];
    *most = has_plies ? options->most_plies : DEFAULT_PLIES;
    *request = (ComposeRequest){rules_with(game, options->read.settings, &context->error),
                                has_plies ? options->least_plies | 1 : DEFAULT_PLIES,
                                options->given[OPT_COUNT] ? options->count : 1,
                                options->seed,
                                context_threads(context),
                                context_memory(context),
                                options->seconds,
                                context->stop,
                                .on_problem = write_problem};
    if (*most > MAX_DRAFT_PLIES)
        return error_set(&context->error, "compose makes problems of at most %d plies",
                         MAX_DRAFT_PLIES);
    if (!options->given[OPT_SEED]) {
        request->seed = mix64((uint64_t)(clock_seconds() * 1e9)) % SHORT_SEEDS;
        context_note(context, NULL, "--seed %ju gives these again", (uintmax_t)request->seed);
    }
    return request->rules != NULL;
}

static Status compose_all(Context *context) {
    context_free_solver(context); // the composer makes its own, with all the memory
    const Options *options = context->options;
    ComposeRequest request;
    int most = 0;
    if (!read_request(context, &request, &most))
        return STATUS_ERROR;
    const long lengths = (most - request.plies) / 2 + 1;
    Composing composing = {context, request.seed, .wanted = lengths * request.count};
    request.context = &composing;
    if (options->given[OPT_TO])
        writer_begin(options->format, &context->out);
    while (request.plies <= most && compose_length(&composing, &request))
        request.plies += 2;
    if (options->given[OPT_TO])
        writer_end(options->format, &context->out);
    context_note_dropped(context);
    return composing.status;
}

const Operation COMPOSE_OPERATION = {
    "compose",
    OPTIONS(OPT_PLIES, OPT_COUNT, OPT_SEED, OPT_TIME, OPT_MEMORY, OPT_THREADS, OPT_NOTATION,
            OPT_JSON, OPT_TO, OPT_TABLE, OPT_OUTPUT, OPT_QUIET, RULE_OPTIONS),
    .run = compose_all,
};
