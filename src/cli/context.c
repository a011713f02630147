#include "cli/context.h"

#include "analysis/solve/solve.h"
#include "base/numbered_file.h"
#include "base/resources.h"
#include "cli/interrupt.h"
#include "cli/meter.h"
#include "cli/output.h"
#include "format/game_label.h"
#include "format/text.h"
#include "play/player.h"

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

static void error_from_format(Error *error, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);
static void error_from_format(Error *error, const char *format, va_list arguments) {
    char text[2 * sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    error_set(error, "%s", text);
}

Status context_fail(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_from_format(&context->error, format, arguments);
    va_end(arguments);
    return STATUS_ERROR;
}

static void add_note(Context *context, const Problem *problem, const char *kind,
                     const Error *note) {
    Buffer *notes = &context->notes;
    if (!context->session)
        buffer_add(notes, "tsume: ");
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
    error_from_format(&note, format, arguments);
    va_end(arguments);
    add_note(context, problem, "note: ", &note);
}

void context_note_numbered(Context *context, const char *what, const char *path, int number) {
    char *numbered = numbered_path(path, number);
    context_note(context, NULL, "%s %s", what, numbered ? numbered : path);
    free(numbered);
}

void context_note_game(Context *context, const Problem *problem) {
    const Game *game = problem_small_game(problem);
    if (game)
        context_note(context, problem, "the game is %s", game_label(game).text);
}

void context_note_error(Context *context, const Problem *problem) {
    add_note(context, problem, "", &context->error);
}

bool context_flush(Context *context) {
    Output standard = output_standard();
    Output *output = context->output ? context->output : &standard;
    const bool written = context->out.failed ? error_out_of_memory(&context->error)
                                             : output_write(output, &context->out, &context->error);
    meter_print(&context->notes);
    buffer_clear(&context->out);
    buffer_clear(&context->notes);
    return written;
}

int options_threads(const Options *options) {
    return resources_threads(options->threads);
}

size_t options_memory(const Options *options) {
    const size_t cap =
        options->memory_mib ? (size_t)options->memory_mib * MIB : resources_default_memory();
    return MAX(cap, PROCESS_OVERHEAD + MIB) - PROCESS_OVERHEAD;
}

static void show_progress(const Progress *progress, void *unused) {
    (void)unused;
    meter_show_search(progress);
}

Limits context_limits(const Context *context) {
    const Options *options = context->options;
    Limits limits = {options->seconds, options->nodes, interrupt_flag(), context->on_progress,
                     context->progress_argument};
    if (!limits.on_progress && !options->quiet)
        limits.on_progress = show_progress;
    return limits;
}

Solver *context_solver(Context *context) {
    if (context->solver)
        return context->solver;
    context_free_solver(context);
    if (!context->memory)
        context->memory = options_memory(context->options);
    if (!context->threads)
        context->threads = options_threads(context->options);
    if (!context->solution)
        context->solution = malloc(sizeof(Solution));
    // The memory is only a cap, and the system may have less address space than that to give.
    for (size_t memory = context->memory; context->solution && !context->solver; memory /= 2) {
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
    context->player =
        player_new(context->memory ? context->memory : options_memory(context->options));
    if (!context->player)
        context_fail(context, "out of memory: cannot make the computer's tables; lower --memory");
    return context->player;
}

Solver *context_begin_search(Context *context, const Problem *problem) {
    const bool is_used = context->solver != NULL;
    if (!problem_check_solvable(problem, &context->error) || !context_solver(context))
        return NULL;
    if (is_used && !context->session)
        solver_forget(context->solver);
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

Status context_write_record(Context *context, const Record *record, long index) {
    const bool written = writer_add(context->options->format, record, index, &context->out,
                                    &context->dropped, &context->error);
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
