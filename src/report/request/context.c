#include "report/request/context.h"

#include "analysis/solve/solve.h"
#include "base/resources.h"
#include "format/notation/game_label.h"
#include "format/notation/stipulation.h"
#include "format/text/text.h"
#include "play/player.h"
#include "report/page/quiz_report.h"
#include "rules/setup.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// The program's code, libraries, stack and buffers.
#define PROCESS_OVERHEAD (5 * MIB)

void context_free_solver(Context *context) {
    if (context->solver)
        solver_free(context->solver);
    context->solver = NULL;
    player_free(context->player);
    context->player = NULL;
}

void context_free(Context *context) {
    buffer_free(&context->out);
    buffer_free(&context->notes);
    context_free_solver(context);
    free(context->solution);
    context->solution = NULL;
}

Status context_fail(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&context->error, format, arguments);
    va_end(arguments);
    return STATUS_ERROR;
}

static void add_note(Context *context, const Problem *problem, const char *kind,
                     const Error *note) {
    Buffer *notes = &context->notes;
    if (!context->is_interactive)
        buffer_add(notes, context->front_end->note_prefix);
    if (problem && *problem->path) {
        problem_add_place(problem, note->line ? note->line : problem->line, notes);
        buffer_add(notes, ": ");
    }
    buffer_add(notes, kind);
    text_add_one_line(notes, note->message, strlen(note->message));
    buffer_add_char(notes, '\n');
}

void context_note(Context *context, const Problem *problem, const char *format, ...) {
    if (context->options->quiet)
        return;
    Error note;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&note, format, arguments);
    va_end(arguments);
    add_note(context, problem, _("note: "), &note);
}

void context_note_game(Context *context, const Problem *problem) {
    const Game *game = problem_small_game(problem);
    if (game)
        context_note(context, problem, "the game is %s", game_label(game).text);
}

void context_note_error(Context *context, const Problem *problem) {
    add_note(context, problem, "", &context->error);
}

size_t options_memory(const Options *options) {
    const size_t cap =
        options->memory_mib ? (size_t)options->memory_mib * MIB : resources_default_memory();
    return MAX(cap, PROCESS_OVERHEAD + MIB) - PROCESS_OVERHEAD;
}

size_t context_memory(const Context *context) {
    return context->memory ? context->memory : options_memory(context->options);
}

int context_threads(const Context *context) {
    return context->threads ? context->threads : resources_threads(context->options->threads);
}

Limits context_limits(const Context *context) {
    return (Limits){context->options->seconds, context->options->nodes, context->stop,
                    context->on_progress, context->progress_argument};
}

Solver *context_solver(Context *context) {
    if (context->solver)
        return context->solver;
    context_free_solver(context);
    context->memory = context_memory(context);
    context->threads = context_threads(context);
    if (!context->solution)
        context->solution = malloc(sizeof(Solution));
    // The memory is only a cap, and the system may have less address space than that to give.
    for (size_t memory = context->memory >> context->halves_table;
         context->solution && !context->solver; memory /= 2) {
        context->solver = solver_new(memory, context->threads);
        if (memory <= MIB)
            break;
    }
    if (!context->solver)
        error_out_of_memory(&context->error);
    return context->solver;
}

Player *context_player(Context *context) {
    if (context->player)
        return context->player;
    context_free_solver(context);
    context->player = player_new(context_memory(context));
    if (!context->player)
        context_fail(context, "out of memory: cannot make the computer's tables; lower --memory");
    return context->player;
}

Solver *context_fresh_solver(Context *context) {
    if (context->solver && !context->is_interactive)
        solver_forget(context->solver);
    return context_solver(context);
}

Solver *context_begin_search(Context *context, const Problem *problem) {
    if ((problem->record && !record_check_ordinary(problem->record, &context->error)) ||
        !position_check_problem(&problem->pos, problem->attacker, &context->error) ||
        !context_fresh_solver(context))
        return NULL;
    if (problem->record && stipulation_of(problem->record).mentions_helpmate)
        context_note(context, problem,
                     "the file mentions helpmates (協力詰), and is solved as an ordinary problem; "
                     "see `helpmate`");
    const Limits limits = context_limits(context);
    solver_begin(context->solver, &limits);
    return context->solver;
}

const Solution *context_solve(Context *context, const Problem *problem) {
    Solver *solver = context_begin_search(context, problem);
    if (!solver)
        return NULL;
    const SolveRequest request = {context->options->goal, context->options->classical,
                                  problem_stated_plies(problem)};
    solve_problem(solver, &problem->pos, problem->attacker, &request, context->solution);
    return context->solution;
}

bool context_add_quiz(Context *context, Format format, const Record *record, long index,
                      Buffer *out) {
    if (format != FORMAT_HTML || !quiz_suits(record) || stipulation_of(record).is_helpmate)
        return true;
    if (!context_fresh_solver(context))
        return false;
    const Limits limits = context_limits(context);
    quiz_add_element(context->solver, record, index, context->options->goal.length, &limits, out);
    return !out->failed || error_out_of_memory(&context->error);
}

Status context_write_record(Context *context, const Record *record, long index) {
    const Format format = context->options->format;
    const bool written = writer_add(format, context->options->write, record, index, &context->out,
                                    &context->dropped, &context->error) &&
                         context_add_quiz(context, format, record, index, &context->out);
    return written ? STATUS_OK : STATUS_ERROR;
}

void context_note_dropped(Context *context) {
    if (!context->dropped)
        return;
    Buffer list = {0};
    dropped_describe(context->dropped, &list);
    context_note(context, NULL, "%s cannot hold, and has dropped: %s",
                 format_name(context->options->format), buffer_text(&list));
    buffer_free(&list);
    context->dropped = 0;
}
