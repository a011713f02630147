#include "analysis/compose/mine.h"

#include "analysis/compose/problem_set.h"
#include "analysis/solve/solve.h"
#include "cli/composer/commands.h"
#include "cli/composer/new_problem.h"
#include "cli/interrupt.h"
#include "cli/length_text.h"
#include "cli/output.h"
#include "format/json.h"
#include "format/text.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdlib.h>

// A game has a hundred positions, and some no-mates would take hours.
enum { DEFAULT_NODES = 2000000, GLANCE = 300 };

// What runs through all the records of one output file.
typedef struct {
    bool has_begun;
    long written;
    ProblemSet stripped;
} Yield;

typedef struct {
    Context *context;
    const Problem *problem;
    Yield *yield;
    Workshop shop;
    int mates, open;
    Buffer id;

    NodeId node;
    Position pos;
    Move played;  // NO_MOVE at the end of the record
    Verdict kept; // VERDICT_NOMATE if the player missed the mate
} Dig;

static Status mine_begin(Context *context) {
    const Options *options = context->options;
    const bool is_one_file = !options->output || !output_names_directory(options->output);
    // These must know what was written before.
    if (is_one_file && (options->given[OPT_TO] || options->table || options->strip)) {
        context->wants_order = true;
        context->state = calloc(1, sizeof(Yield));
        if (!context->state)
            return context_fail(context, "out of memory");
    }
    return STATUS_OK;
}

static Status mine_end(Context *context) {
    Yield *yield = context->state;
    if (yield)
        problem_set_free(&yield->stripped);
    free(yield);
    context->state = NULL;
    return STATUS_OK;
}

static int ply_of(const Dig *dig) {
    const Record *record = dig->problem->record;
    return record->nodes[dig->node].ply;
}

static void add_json(const void *argument, Buffer *out) {
    const Dig *dig = argument;
    json_add_string(out, "record", dig->problem->id);
    json_add_integer(out, "ply", ply_of(dig));
    json_add_string(out, "attacker", dig->pos.turn == SENTE ? "sente" : "gote");
    if (dig->played != NO_MOVE)
        json_add_string(out, "played", usi_move(dig->pos.rules, dig->played).text);
    else
        json_add_null(out, "played");
    if (dig->kept == VERDICT_UNKNOWN)
        json_add_null(out, "missed");
    else
        json_add_bool(out, "missed", dig->kept == VERDICT_NOMATE);
}

static void add_text(const Dig *dig, const Solution *solution) {
    Buffer *out = &dig->context->out;
    const Notation notation = dig->context->options->notation;
    problem_add_label(dig->problem, out);
    buffer_printf(out, "after ply %d, %s mates in %s", ply_of(dig),
                  dig->pos.turn == SENTE ? "sente" : "gote", solution_length_text(solution).text);
    if (dig->kept == VERDICT_NOMATE && dig->played != NO_MOVE)
        buffer_printf(out, ", MISSED by %s",
                      move_text(&dig->pos, dig->played, NO_MOVE, notation).text);
    else if (dig->kept == VERDICT_NOMATE)
        buffer_printf(out, ", MISSED by %s", ending_text(record_ending(dig->problem->record)));
    buffer_add(out, ": ");
    line_text(&dig->pos, solution->line, solution->plies, notation, out);
    buffer_add_char(out, '\n');
}

static Status write_mate(Dig *dig, const Position *pos, const Move *line, int plies) {
    const bool strips = dig->context->options->strip;
    buffer_clear(&dig->id);
    buffer_printf(&dig->id, "%s@%d", dig->problem->id, ply_of(dig));
    static const char *const SOURCES[2][2] = {
        {"from a game", "missed in a game"},
        {"machine-made from a game", "machine-made from a mate missed in a game"}};
    const NewProblem made = {buffer_text(&dig->id),
                             pos,
                             line,
                             plies,
                             SOURCES[strips][dig->kept == VERDICT_NOMATE],
                             dig->problem->path,
                             add_json,
                             dig,
                             strips ? NULL : dig->context->solution};
    dig->mates++;
    return new_problem_write(dig->context, &made, dig->yield->written++);
}

static Status write_stripped(Dig *dig, const Solution *solution) {
    Draft draft;
    Sighting sighting;
    if (!problem_strip(&dig->shop, &dig->pos, solution, &draft))
        return dig->shop.failed ? context_fail(dig->context, "out of memory") : STATUS_OK;
    if (!problem_set_add(&dig->yield->stripped, &draft.pos, SENTE, &sighting))
        return context_fail(dig->context, "out of memory");
    return sighting.is_new ? write_mate(dig, &draft.pos, draft.line, draft.plies) : STATUS_OK;
}

// A mate at the end of the record is missed if the side that has it gave up or lost on time.
static Verdict judge_play(const Dig *dig) {
    if (dig->played != NO_MOVE)
        return mate_is_kept(dig->context->solver, &dig->pos, dig->played);
    const Ending ending = record_ending(dig->problem->record);
    const bool lost =
        ending == ENDING_RESIGNED || ending == ENDING_TIME_UP || ending == ENDING_FOUL_LOSS;
    return lost ? VERDICT_NOMATE : VERDICT_MATE;
}

static Status examine(Dig *dig) {
    Context *context = dig->context;
    const Options *options = context->options;
    Limits limits = context_limits(context);
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.nodes = DEFAULT_NODES;
    const SolveRequest request = {
        .goal = {.has_max_plies = options->given[OPT_PLIES], .max_plies = options->most_plies}};
    const Solution *solution = context->solution;
    solver_begin(context->solver, &limits);
    solve_problem(context->solver, &dig->pos, dig->pos.turn, &request, context->solution);
    dig->open += solution->verdict == VERDICT_UNKNOWN;
    if (solution->verdict != VERDICT_MATE || solution->plies < options->least_plies)
        return STATUS_OK;
    solver_begin(context->solver, &limits);
    dig->kept = judge_play(dig);
    dig->open += dig->kept == VERDICT_UNKNOWN;
    if (options->missed && dig->kept != VERDICT_NOMATE)
        return STATUS_OK;
    if (options->strip)
        return write_stripped(dig, solution);
    if (options->json || options->table || options->given[OPT_TO])
        return write_mate(dig, &dig->pos, solution->line, solution->plies);
    dig->mates++;
    add_text(dig, solution);
    return STATUS_OK;
}

static bool is_interrupted(void *unused) {
    (void)unused;
    return interrupt_requested();
}

static Status dig_through(Dig *dig) {
    const Record *record = dig->problem->record;
    Status status = STATUS_OK;
    while (status == STATUS_OK && !interrupt_requested()) {
        const NodeId next = record_next(record, dig->node);
        dig->played = next == NO_NODE ? NO_MOVE : record->nodes[next].move;
        const bool is_asked =
            !dig->context->options->read.has_attacker || dig->pos.turn == dig->problem->attacker;
        if (is_asked && dig->pos.king[opponent(dig->pos.turn)] != NO_SQUARE)
            status = examine(dig);
        if (next == NO_NODE)
            return status;
        position_play(&dig->pos, dig->played);
        dig->node = next;
    }
    return status_worse(status, STATUS_UNKNOWN);
}

static Status mine_each(Context *context, const Problem *problem) {
    const bool is_used = context->solver != NULL;
    if (!context_solver(context))
        return STATUS_ERROR;
    if (is_used && !context->session)
        solver_forget(context->solver);
    Yield own = {.has_begun = true};
    Dig dig = {context,
               problem,
               context->state ? context->state : &own,
               {context->solver, GLANCE, .must_stop = is_interrupted},
               .node = problem->node,
               .pos = problem->pos};
    if (!dig.yield->has_begun && context->continues_output)
        dig.yield->written = problem->index;
    dig.yield->has_begun = true;
    Status status = dig_through(&dig);
    context->outcome = dig.mates > 0 ? "with mates" : "without";
    if (dig.open > 0 && status != STATUS_ERROR) {
        context_note(context, problem, "%d of its positions were left open by the limits",
                     dig.open);
        status = STATUS_UNKNOWN;
    }
    workshop_free(&dig.shop);
    problem_set_free(&own.stripped);
    buffer_free(&dig.id);
    return status;
}

const Job MINE_JOB = {mine_begin, mine_each, mine_end, .searches = true, .whole_records = true};
