#include "cli/usi/mate.h"

#include "analysis/solve/solve.h"
#include "format/text/text.h"
#include "report/request/option_values.h"
#include "report/solve/solve_report.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static const double INFO_SECONDS = 1;
static const double MAX_MARGIN_SECONDS = 0.05;

typedef struct {
    Engine *engine;
    double next_info;
} InfoTimer;

static void add_field(Buffer *out, const char *name, uint64_t value) {
    buffer_add(out, name);
    text_add_number(out, value, 0, ' ');
}

static void add_info(const Progress *progress, Buffer *out) {
    add_field(out, "info time ", (uint64_t)(progress->seconds * 1000));
    add_field(out, " nodes ", progress->nodes);
    add_field(out, " nps ", (uint64_t)((double)progress->nodes / MAX(progress->seconds, 1e-6)));
    add_field(out, " hashfull ", (uint64_t)progress->hashfull);
    buffer_add_char(out, '\n');
}

static void send_progress(const Progress *progress, void *argument) {
    InfoTimer *timer = argument;
    if (progress->seconds < timer->next_info)
        return;
    timer->next_info = progress->seconds + INFO_SECONDS;
    add_info(progress, &timer->engine->context.out);
    engine_flush(timer->engine);
}

// The search ends a little early, so that its answer arrives in time.
static bool read_time(char *arguments, double *seconds, Error *error) {
    const char *word = usi_take_word(&arguments);
    uint64_t milliseconds = 0;
    if (!*word || strcmp(word, "infinite") == 0)
        return true;
    if (!number_parse("go mate", word, 0, INT64_MAX, &milliseconds, error))
        return false;
    const double allowed = MAX((double)milliseconds, 1) / 1000;
    *seconds = allowed - MIN(allowed / 20, MAX_MARGIN_SECONDS);
    return true;
}

static void add_answer(const Solution *solution, const Rules *rules, Buffer *out) {
    buffer_add(out, "checkmate ");
    if (solution->verdict != VERDICT_MATE)
        buffer_add(out, solution->verdict == VERDICT_NOMATE ? "nomate" : "timeout");
    for (int i = 0; solution->verdict == VERDICT_MATE && i < solution->plies; i++) {
        buffer_add(out, i > 0 ? " " : "");
        buffer_add(out, usi_move(rules, solution->line[i]).text);
    }
    buffer_add_char(out, '\n');
}

// `checkmate` has no place for one.
static void add_doubt(Context *context, const Problem *problem) {
    const SolveReport report = solve_report_of(context, problem, context->solution);
    if (!solve_report_has_doubt(&report))
        return;
    buffer_add(&context->out, "info string ");
    solve_report_add_verdict(&report, &context->out);
    buffer_add_char(&context->out, '\n');
}

static bool is_empty_mate(const Solution *solution) {
    return solution->verdict == VERDICT_MATE && solution->plies == 0;
}

// USI has no reply for a mate of no moves: a bare `checkmate` is an error in ShogiHome. So a
// defender who has only futile interpositions is made to play them.
static bool solve(Context *context, const Problem *problem, SolveRequest request) {
    Solution *solution = context->solution;
    solve_problem(context->solver, &problem->pos, problem->attacker, &request, solution);
    if (is_empty_mate(solution) && !position_is_checkmate(&problem->pos)) {
        request.goal.length = LENGTH_STRICT;
        solve_problem(context->solver, &problem->pos, problem->attacker, &request, solution);
    }
    return !is_empty_mate(solution) ||
           error_set(&context->error, "the defender is already mated, so there is no move to give");
}

static bool search(Engine *engine, char *arguments) {
    Context *context = &engine->context;
    InfoTimer timer = {engine, INFO_SECONDS / 2};
    Limits limits = {
        .stop = &engine->signals.stop, .on_progress = send_progress, .context = &timer};
    if (!engine->has_position) {
        context->error = engine->position_error;
        return false;
    }
    const Problem problem =
        problem_at(&engine->record, record_main_node(&engine->record, PLY_END), &engine->options);
    if (!read_time(arguments, &limits.seconds, &context->error) ||
        !position_check_problem(&problem.pos, problem.attacker, &context->error) ||
        !context_solver(context))
        return false;
    solver_forget(context->solver);
    solver_begin(context->solver, &limits);
    if (!solve(context, &problem, (SolveRequest){.goal = engine->options.goal}))
        return false;
    const Progress used = solver_progress(context->solver);
    add_info(&used, &context->out);
    add_doubt(context, &problem);
    add_answer(context->solution, problem.pos.rules, &context->out);
    if (!context->out.failed)
        return true;
    buffer_clear(&context->out);
    return error_out_of_memory(&context->error);
}

void engine_go_mate(Engine *engine, char *arguments) {
    if (search(engine, arguments)) {
        engine_flush(engine);
        return;
    }
    // "nomate" would be a verdict, and there is none.
    engine_complain(engine, &engine->context.error);
    usi_send("checkmate timeout\n");
}
