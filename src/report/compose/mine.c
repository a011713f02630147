#include "analysis/compose/mine.h"

#include "analysis/compose/problem_set.h"
#include "analysis/solve/solve.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "report/compose/new_problem.h"
#include "report/length_text.h"
#include "report/operation.h"
#include "report/review/game_scan.h"
#include "rules/sfen.h"

#include <stdlib.h>

// A game has a hundred positions, and some no-mates would take hours.
enum { DEFAULT_NODES = 2000000, NODES_PER_PLY = 300 };

// What runs through all the records of one output file.
typedef struct {
    bool has_begun;
    long written;
    ProblemSet stripped;
} MinedProblems;

typedef struct {
    GameScan game;
    MinedProblems *mined;
    Vetter vetter;
    int mates, open;
    Buffer id;
    Verdict kept; // VERDICT_NOMATE if the player missed the mate
} Scan;

static Status mine_begin(Context *context) {
    const Options *options = context->options;
    // These must know what was written before.
    if (!context->has_file_per_problem &&
        (options->given[OPT_TO] || options->table || options->strip)) {
        context->wants_order = true;
        context->state = calloc(1, sizeof(MinedProblems));
        if (!context->state)
            return context_fail(context, "out of memory");
    }
    return STATUS_OK;
}

static Status mine_end(Context *context) {
    MinedProblems *mined = context->state;
    if (mined)
        problem_set_free(&mined->stripped);
    free(mined);
    context->state = NULL;
    return STATUS_OK;
}

static void add_json(const void *argument, Buffer *out) {
    const Scan *scan = argument;
    json_add_string(out, "record", scan->game.problem->id);
    json_add_integer(out, "ply", game_scan_ply(&scan->game));
    json_add_string(out, "attacker", side_name(scan->game.pos.turn));
    if (scan->game.played != NO_MOVE)
        json_add_string(out, "played", usi_move(scan->game.pos.rules, scan->game.played).text);
    else
        json_add_null(out, "played");
    if (scan->kept == VERDICT_UNKNOWN)
        json_add_null(out, "missed");
    else
        json_add_bool(out, "missed", scan->kept == VERDICT_NOMATE);
}

static void add_text(const Scan *scan, const Solution *solution) {
    Buffer *out = &scan->game.context->out;
    const Notation notation = scan->game.context->options->notation;
    problem_add_label(scan->game.problem, out);
    buffer_printf(out, _("after ply %s, %s mates in %s"), numeral(game_scan_ply(&scan->game)).text,
                  side_term(scan->game.pos.turn), solution_length_text(solution).text);
    if (scan->kept == VERDICT_NOMATE && scan->game.played != NO_MOVE)
        buffer_printf(out, _(", MISSED by %s"),
                      move_text(&scan->game.pos, scan->game.played, NO_MOVE, notation).text);
    else if (scan->kept == VERDICT_NOMATE)
        buffer_printf(out, _(", MISSED by %s"),
                      ending_text(record_ending(scan->game.problem->record)));
    buffer_add(out, _(": "));
    line_text(&scan->game.pos, solution->line, solution->plies, notation, out);
    buffer_add_char(out, '\n');
}

static Status write_mate(Scan *scan, const Position *pos, const Move *line, int plies) {
    const bool strips = scan->game.context->options->strip;
    buffer_clear(&scan->id);
    buffer_printf(&scan->id, "%s@%d", scan->game.problem->id, game_scan_ply(&scan->game));
    static const char *const SOURCES[2][2] = {
        {N_("from a game"), N_("missed in a game")},
        {N_("machine-made from a game"), N_("machine-made from a mate missed in a game")}};
    const NewProblem made = {buffer_text(&scan->id),
                             pos,
                             line,
                             plies,
                             SOURCES[strips][scan->kept == VERDICT_NOMATE],
                             scan->game.problem->path,
                             add_json,
                             scan,
                             strips ? NULL : scan->game.context->solution};
    scan->mates++;
    return new_problem_write(scan->game.context, &made, scan->mined->written++);
}

static Status write_stripped(Scan *scan, const Solution *solution) {
    Draft draft;
    ProblemMatch match;
    if (!problem_strip(&scan->vetter, &scan->game.pos, solution, &draft))
        return scan->vetter.failed ? context_fail(scan->game.context, "out of memory") : STATUS_OK;
    if (!problem_set_add(&scan->mined->stripped, &draft.pos, SENTE, &match))
        return context_fail(scan->game.context, "out of memory");
    return match.is_new ? write_mate(scan, &draft.pos, draft.line, draft.plies) : STATUS_OK;
}

static Status examine(void *argument) {
    Scan *scan = argument;
    Context *context = scan->game.context;
    const Options *options = context->options;
    if (!game_scan_attacks(&scan->game, scan->game.pos.turn))
        return STATUS_OK;
    const Limits limits = game_scan_limits(&scan->game, DEFAULT_NODES);
    const SolveRequest request = {
        .goal = {.has_max_plies = options->given[OPT_PLIES], .max_plies = options->most_plies}};
    const Solution *solution = context->solution;
    solver_begin(context->solver, &limits);
    solve_problem(context->solver, &scan->game.pos, scan->game.pos.turn, &request,
                  context->solution);
    scan->open += solution->verdict == VERDICT_UNKNOWN;
    if (solution->verdict != VERDICT_MATE || solution->plies < options->least_plies)
        return STATUS_OK;
    solver_begin(context->solver, &limits);
    scan->kept = game_scan_judge_mate(&scan->game);
    scan->open += scan->kept == VERDICT_UNKNOWN;
    if (options->missed && scan->kept != VERDICT_NOMATE)
        return STATUS_OK;
    if (options->strip)
        return write_stripped(scan, solution);
    if (options->json || options->table || options->given[OPT_TO])
        return write_mate(scan, &scan->game.pos, solution->line, solution->plies);
    scan->mates++;
    add_text(scan, solution);
    return STATUS_OK;
}

static bool is_interrupted(void *context) {
    return context_is_stopped(context);
}

static Status mine_each(Context *context, const Problem *problem) {
    if (!context_fresh_solver(context))
        return STATUS_ERROR;
    MinedProblems own = {.has_begun = true};
    Scan scan = {{context, problem},
                 context->state ? context->state : &own,
                 {context->solver, NODES_PER_PLY, is_interrupted, context}};
    if (!scan.mined->has_begun && context->continues_output)
        scan.mined->written = problem->index;
    scan.mined->has_begun = true;
    Status status = game_scan_run(&scan.game, examine, &scan);
    context->outcome = scan.mates > 0 ? N_("with mates") : N_("without");
    if (scan.open > 0 && status != STATUS_ERROR) {
        context_note(context, problem, "%d of its positions were left open by the limits",
                     scan.open);
        status = STATUS_UNKNOWN;
    }
    vetter_free(&scan.vetter);
    problem_set_free(&own.stripped);
    buffer_free(&scan.id);
    return status;
}

const Operation MINE_OPERATION = {
    "mine",
    OPTIONS(OPT_PLIES, OPT_MISSED, OPT_STRIP, SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO,
            OPT_TABLE, BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = mine_begin,
    .each = mine_each,
    .end = mine_end,
    .searches = true,
    .whole_records = true,
};
