#include "cli/composer/commands.h"
#include "cli/composer/wording.h"
#include "cli/line.h"
#include "cli/proof_files.h"

#include <stdio.h>

static bool fits(const Line *line, Error *error) {
    return line->count <= MAX_PLIES ||
           error_set(error, "the line has more moves than the limit of %d", MAX_PLIES);
}

// Did the reader cut the line off at an illegal move?
static bool breaks_off(const Problem *problem) {
    const Record *record = problem->record;
    return record->notes[NOTE_ILLEGAL_MOVE] && record_ending(record) == ENDING_FOUL_LOSS;
}

static bool examine(Context *context, const Problem *problem, Audit *audit) {
    const Options *options = context->options;
    Error *error = &context->error;
    Line own = {0}, answer = {0};
    bool succeeded = options->solver_line || line_from_record(&own, problem, error);
    if (succeeded && options->moves && !line_parse(&answer, problem, options->moves, error)) {
        succeeded = answer.breaks_off;
        if (succeeded)
            context_note(context, problem, "%s", error->message);
    }
    Solver *solver = succeeded && fits(&own, error) && fits(&answer, error)
                         ? context_begin_search(context, problem)
                         : NULL;
    const AuditRequest request = {
        {own.moves, own.count, !options->solver_line && breaks_off(problem)},
        options->classical,
        options->idle,
        options->first_flaw,
        options->exhaustive,
        context->threads,
        context_limits(context)};
    if (solver && options->moves)
        succeeded = audit_mark(audit, solver, &problem->pos, problem->attacker, &request,
                               (GivenLine){answer.moves, answer.count, answer.breaks_off});
    else if (solver)
        succeeded = audit_run(audit, solver, &problem->pos, problem->attacker, &request);
    line_free(&own);
    line_free(&answer);
    return solver && (succeeded || error_out_of_memory(error));
}

static int contradicted_plies(const Problem *problem, const Audit *audit) {
    const int stated = problem_stated_plies(problem);
    if (audit->verdict != VERDICT_MATE || stated == audit->plies || stated == audit->longest)
        return STATED_NOTHING;
    // A line that a limit cut off might yet have come down to the stated length.
    const bool is_unfinished = !audit->line_is_given && !audit->line_is_proved && audit->limit;
    return is_unfinished && stated >= 0 && stated < audit->plies ? STATED_NOTHING : stated;
}

static Status judge(const Review *review) {
    const Audit *audit = review->audit;
    if (audit->grade == GRADE_OPEN)
        return STATUS_UNKNOWN;
    if (audit->verdict == VERDICT_NOMATE && audit->finding_count == 1 && !review->options->moves &&
        problem_stated_plies(review->problem) == STATED_NO_MATE)
        return STATUS_OK;
    return audit_passes(audit) && review->stated_plies == STATED_NOTHING ? STATUS_OK
                                                                         : STATUS_NEGATIVE;
}

// The proof is of the position after the cook's check.
static Status prove_cook(Context *context, const Problem *problem, const Finding *cook) {
    char name[300];
    snprintf(name, sizeof name, "%s-ply%d-%04x", *problem->name ? problem->name : "position",
             cook->ply, cook->move);
    Problem cooked = *problem;
    cooked.pos = position_along(&problem->pos, cook->line, cook->ply);
    cooked.name = name;
    const Limits limits = context_limits(context);
    solver_begin(context->solver, &limits);
    *context->solution = (Solution){.verdict = VERDICT_MATE};
    const Report report = {&cooked, context->options, .solution = context->solution};
    return proof_files_add(context, &report, &(ProofSummary){0});
}

static Status prove_cooks(Context *context, const Problem *problem, const Audit *audit) {
    Status status = STATUS_OK;
    for (int i = 0; i < audit->finding_count && status != STATUS_ERROR; i++) {
        const Finding *finding = &audit->findings[i];
        if (finding->kind == FINDING_COOK || finding->kind == FINDING_TRANSPOSITION)
            status = status_worse(status, prove_cook(context, problem, finding));
    }
    return status;
}

static Status write_review(Context *context, const Review *review, Status status) {
    if (context->options->given[OPT_TO]) {
        Record record = {0};
        if (review_make_record(review, &record))
            status = status_worse(status,
                                  context_write_record(context, &record, review->problem->index));
        else
            status = context_fail(context, "out of memory");
        record_free(&record);
    } else if (context->options->json) {
        row_open(review->problem, &context->out);
        review_add_json(review, &context->out);
        row_add_notated(&context->out, context->options, &review->problem->pos, review->audit->line,
                        review->audit->plies, MOVES_IN_TURN);
        row_close(review->problem, status, &context->out);
    } else {
        review_add_text(review, &context->out);
    }
    return status;
}

// Who has just stepped through a problem to its end means the problem, not the mate.
static Problem problem_meant(const Context *context, const Problem *problem) {
    const Record *record = problem->record;
    const bool is_at_end = context->session && record_next(record, problem->node) == NO_NODE &&
                           problem->pos.turn != problem->attacker;
    return is_at_end && record->start.king[problem->attacker] == NO_SQUARE
               ? problem_at(record, ROOT_NODE, context->options)
               : *problem;
}

static Status audit_each(Context *context, const Problem *given) {
    const Options *options = context->options;
    const Problem problem = problem_meant(context, given);
    Audit audit = {0};
    Status status = STATUS_ERROR;
    if (examine(context, &problem, &audit)) {
        const Review review = {&problem, options, &audit,
                               options->moves ? STATED_NOTHING
                                              : contradicted_plies(&problem, &audit)};
        context->outcome = review_outcome(&review);
        status = judge(&review);
        if (options->proof)
            status = status_worse(status, prove_cooks(context, &problem, &audit));
        if (status != STATUS_ERROR)
            status = write_review(context, &review, status);
    }
    audit_free(&audit);
    return status;
}

const Job AUDIT_JOB = {proof_files_begin,      audit_each,           proof_files_end,
                       .searches = true, .one_json_row = true, .takes_bad_lines = true};
