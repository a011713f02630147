#include "report/dupes/similar.h"

#include "analysis/similar/pairs.h"
#include "analysis/solve/solve.h"
#include "analysis/variation.h"
#include "report/dupes/pair_report.h"
#include "report/operation.h"
#include "report/request/move_sequence.h"

#include <pthread.h>
#include <stdlib.h>

// For each problem that has to be solved, so that a few long works do not hold up a collection.
enum { DEFAULT_NODES = 2000000 };

typedef struct {
    pthread_mutex_t lock; // for the rest, until the end
    Corpus corpus;
    Origins origins;
    long problems, unsolved;
} Gathered;

Status similar_begin(Context *context) {
    if (context->has_file_per_problem)
        return context_fail(context, "--similar makes one list, so --output cannot be a directory");
    Gathered *gathered = calloc(1, sizeof *gathered);
    if (!gathered)
        return status_of(error_out_of_memory(&context->error));
    pthread_mutex_init(&gathered->lock, NULL);
    context->state = gathered;
    context->judges_mate = true;
    return STATUS_OK;
}

// All checks, down to a mate. Whether it is best play is left to `audit`.
static bool is_answer(const Problem *problem, const MoveSequence *line) {
    Position pos = problem->pos;
    for (int i = 0; i < line->count; i++) {
        position_play(&pos, line->moves[i]);
        if (pos.turn != problem->attacker && !position_in_check(&pos))
            return false;
    }
    return line->count > 0 && line->count <= MAX_PLIES && pos.turn != problem->attacker &&
           position_has_only_blocks(&pos);
}

static Status gather(Context *context, const Problem *problem, Verdict verdict, const Move *line,
                     int plies) {
    Gathered *gathered = context->state;
    const int32_t number = (int32_t)problem->index;
    pthread_mutex_lock(&gathered->lock);
    const bool is_kept =
        origins_put(&gathered->origins, number, problem) &&
        corpus_put(&gathered->corpus, number, &problem->pos, problem->attacker, line, plies);
    gathered->problems += is_kept;
    gathered->unsolved += is_kept && verdict == VERDICT_UNKNOWN;
    pthread_mutex_unlock(&gathered->lock);
    if (!is_kept)
        return status_of(error_out_of_memory(&context->error));
    context->outcome = N_("compared");
    return verdict == VERDICT_UNKNOWN ? STATUS_UNKNOWN : STATUS_OK;
}

static Status solve_and_gather(Context *context, const Problem *problem) {
    Solver *solver = context_fresh_solver(context);
    if (!solver)
        return STATUS_ERROR;
    Limits limits = context_limits(context);
    if (limits.nodes == 0 && limits.seconds <= 0)
        limits.nodes = DEFAULT_NODES;
    solver_begin(solver, &limits);
    Solution *solution = context->solution;
    solve_problem(solver, &problem->pos, problem->attacker, &(SolveRequest){0}, solution);
    const Verdict verdict = solution->verdict;
    if (verdict == VERDICT_UNKNOWN && !context_is_stopped(context))
        context_note(context, problem, "it is not solved (%s), so only its diagram is compared",
                     limit_text(solver_stop_reason(solver)));
    if (verdict == VERDICT_NOMATE)
        context_note(context, problem, "it has no mate, so only its diagram is compared");
    return gather(context, problem, verdict, solution->line,
                  verdict == VERDICT_MATE ? solution->plies : 0);
}

Status similar_each(Context *context, const Problem *problem) {
    MoveSequence line = {0};
    Status status = STATUS_ERROR;
    if (position_check_problem(&problem->pos, problem->attacker, &context->error) &&
        (context->options->solver_line ||
         move_sequence_from_record(&line, problem, &context->error)))
        status = is_answer(problem, &line)
                     ? gather(context, problem, VERDICT_MATE, line.moves, line.count)
                     : solve_and_gather(context, problem);
    move_sequence_free(&line);
    return status;
}

static bool add_pairs(Context *context, const Gathered *gathered, const SimilarPairs *pairs) {
    Buffer command = {0};
    operation_add_question(context, &command);
    PairReport report = {&gathered->corpus, &gathered->origins, context->options,
                         buffer_text(&command)};
    for (size_t i = 0; i < pairs->count && !context->out.failed; i++)
        pair_report_add(&report, pairs->list[i].pairing, &context->out);
    const bool succeeded = !command.failed && !context->out.failed;
    buffer_free(&command);
    return succeeded;
}

static Status report_pairs(Context *context, const Gathered *gathered) {
    const Options *options = context->options;
    const int matches = options->given[OPT_MATCHES] ? options->count : USUAL_MATCHES;
    SimilarPairs pairs;
    const bool succeeded = similar_pairs_find(&pairs, &gathered->corpus, matches, context->stop) &&
                           add_pairs(context, gathered, &pairs);
    free(pairs.list);
    if (!succeeded)
        return status_of(error_out_of_memory(&context->error));
    if (context_is_stopped(context)) {
        context_note(context, NULL, "the comparison was stopped, so pairs may be missing");
        return STATUS_UNKNOWN;
    }
    if (gathered->problems > 0)
        context_note(context, NULL, "%ld of %ld problems are like an earlier one; pairs: %zu",
                     pairs.problems, gathered->problems, pairs.count);
    if (gathered->unsolved > 0)
        context_note(context, NULL, "problems not solved: %ld; --nodes or --time gives each more",
                     gathered->unsolved);
    return pairs.count > 0 ? STATUS_NEGATIVE : STATUS_OK;
}

Status similar_end(Context *context) {
    Gathered *gathered = context->state;
    const Status status = report_pairs(context, gathered);
    corpus_free(&gathered->corpus);
    origins_free(&gathered->origins);
    pthread_mutex_destroy(&gathered->lock);
    free(gathered);
    context->state = NULL;
    return status;
}
