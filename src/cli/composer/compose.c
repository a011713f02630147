#include "analysis/compose/compose.h"

#include "base/clock.h"
#include "base/random.h"
#include "cli/composer/commands.h"
#include "cli/composer/new_problem.h"
#include "cli/interrupt.h"
#include "cli/meter.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_PLIES = 5, SHORT_SEEDS = 1000000 };

typedef struct {
    Context *context;
    uint64_t seed;
    long written, wanted;
    int number; // within the present length
    Status status;
} Edition;

static void show_progress(const Edition *edition) {
    char text[64];
    snprintf(text, sizeof text, "composed %ld of %ld", edition->written, edition->wanted);
    if (!edition->context->options->quiet && meter_is_visible())
        meter_show(text);
}

static bool publish(const Draft *problem, void *argument) {
    Edition *edition = argument;
    char id[80];
    snprintf(id, sizeof id, "%s-%" PRIu64 "-%02d-%03d", problem->pos.rules->game.name,
             edition->seed, problem->plies, ++edition->number);
    const NewProblem made = {
        id, &problem->pos, problem->line, problem->plies, "machine-composed", .path = ""};
    meter_erase();
    if (new_problem_write(edition->context, &made, edition->written++) == STATUS_ERROR ||
        !context_flush(edition->context))
        edition->status = STATUS_ERROR;
    show_progress(edition);
    return edition->status != STATUS_ERROR;
}

// Returns whether to go on with the next length.
static bool compose_length(Edition *edition, const ComposeRequest *request) {
    Context *context = edition->context;
    edition->number = 0;
    show_progress(edition);
    const ComposeEnd end = compose_run(request);
    meter_erase();
    if (end == COMPOSE_NO_MEMORY)
        edition->status = context_fail(context, "out of memory");
    if (end != COMPOSE_DONE)
        edition->status = status_worse(edition->status, STATUS_UNKNOWN);
    if (end == COMPOSE_BARREN || end == COMPOSE_TIMED_OUT)
        context_note(context, NULL, "only %d of %d problems of %d plies were made: %s",
                     edition->number, request->count, request->plies,
                     end == COMPOSE_BARREN ? "this board seems to have no more"
                                           : "the time limit was reached");
    return edition->status != STATUS_ERROR && end != COMPOSE_STOPPED;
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
                                options_threads(options),
                                options_memory(options),
                                options->seconds,
                                interrupt_flag(),
                                .on_problem = publish};
    if (*most > MAX_DRAFT_PLIES)
        return error_set(&context->error, "compose makes problems of at most %d plies",
                         MAX_DRAFT_PLIES);
    if (!options->given[OPT_SEED]) {
        request->seed = mix64((uint64_t)(clock_seconds() * 1e9)) % SHORT_SEEDS;
        context_note(context, NULL, "--seed %" PRIu64 " gives these again", request->seed);
    }
    return request->rules != NULL;
}

Status compose_command_run(Context *context) {
    const Options *options = context->options;
    ComposeRequest request;
    int most = 0;
    if (!read_request(context, &request, &most))
        return STATUS_ERROR;
    const long lengths = (most - request.plies) / 2 + 1;
    Edition edition = {context, request.seed, .wanted = lengths * request.count};
    request.context = &edition;
    if (options->given[OPT_TO])
        writer_begin(options->format, &context->out);
    while (request.plies <= most && compose_length(&edition, &request))
        request.plies += 2;
    if (options->given[OPT_TO])
        writer_end(options->format, &context->out);
    context_note_dropped(context);
    return edition.status;
}
