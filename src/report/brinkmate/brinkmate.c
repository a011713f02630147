// `brinkmate`: the verdict and the line, then the replies at its end, and the certificate.

#include "analysis/solve/solve.h"
#include "analysis/variation.h"
#include "format/notation/stated.h"
#include "format/text/json.h"
#include "report/brinkmate/brinkmate_report.h"
#include "report/brinkmate/job.h"
#include "report/operation.h"
#include "report/page/site_view.h"
#include "report/proof/proving.h"

#include <stdlib.h>

enum { ENDING_EFFORT = 400000 }; // nodes for each reply at the end of the line

// A table's bare number is taken for the brinkmate's length, but not where checks alone mate.
static int stated_length(const Problem *problem, BrinkmateVerdict verdict) {
    const int stated =
        problem->node == ROOT_NODE ? stated_brinkmate_plies(problem->record) : STATED_NOTHING;
    if (stated != STATED_NOTHING || verdict == BRINKMATE_MATE)
        return stated;
    return MAX(problem_stated_plies(problem), STATED_NOTHING);
}

static Agreement compare_with_stated(const BrinkmateReport *report) {
    const Brinkmate *result = &report->result;
    if (report->stated == STATED_NOTHING || result->verdict == BRINKMATE_UNKNOWN)
        return STATED_NOT_COMPARED;
    if (result->verdict == BRINKMATE_NONE)
        return report->stated > result->none_within ? STATED_NOT_COMPARED : STATED_DIFFERS;
    if (result->verdict == BRINKMATE_MATE)
        return STATED_DIFFERS;
    if (report->options->goal.length == LENGTH_ANY)
        return STATED_NOT_COMPARED;
    if (report->stated == result->plies)
        return STATED_AGREES;
    return report->stated < result->plies && report->stated > result->none_within ? STATED_OPEN
                                                                                  : STATED_DIFFERS;
}

static Status judge(const BrinkmateReport *report) {
    const Brinkmate *result = &report->result;
    const Goal *goal = &report->options->goal;
    const bool wants_proof = goal->shortest || goal->length == LENGTH_STRICT;
    if (result->verdict == BRINKMATE_UNKNOWN || report->agreement == STATED_OPEN ||
        (result->verdict == BRINKMATE_FOUND && wants_proof && !result->shortest))
        return STATUS_UNKNOWN;
    if (result->verdict == BRINKMATE_NONE || report->agreement == STATED_DIFFERS)
        return STATUS_NEGATIVE;
    return result->verdict == BRINKMATE_MATE ? report->mate.status : STATUS_OK;
}

static void find_answer(Context *context, BrinkSearch *search, BrinkmateReport *report) {
    static const char *const OUTCOMES[] = {N_("unknown"), N_("brinkmate"), N_("no brinkmate"),
                                           N_("mate")};
    const Problem *problem = report->problem;
    Brinkmate *result = &report->result;
    brinkmate_solve(search, &problem->pos, &report->options->goal, result);
    if (result->verdict == BRINKMATE_FOUND) {
        const Position end = position_along(&problem->pos, result->line, result->plies);
        replies_examine(&report->replies, &search->solver, &end,
                        (RepliesRequest){ENDING_EFFORT, .wants_lines = true});
    } else if (result->verdict == BRINKMATE_MATE) {
        SolveRequest request = {report->options->goal};
        request.goal.has_max_plies = false;
        solve_problem(context->solver, &problem->pos, problem->attacker, &request,
                      context->solution);
        report->mate = solve_report_of(context, problem, context->solution);
    }
    report->used = budget_used(&search->solver);
    report->limit = budget_stop(&search->solver);
    if (result->verdict == BRINKMATE_UNKNOWN && report->limit == STOP_NONE)
        report->limit = STOP_DEPTH;
    report->stated = stated_length(problem, result->verdict);
    report->agreement = compare_with_stated(report);
    context->outcome = report->agreement == STATED_DIFFERS ? N_("not as the file states")
                                                           : OUTCOMES[result->verdict];
}

static Status prove(Context *context, BrinkSearch *search, const BrinkmateReport *report,
                    ProofSummary *summary) {
    const Problem *problem = report->problem;
    const BrinkmateVerdict verdict = report->result.verdict;
    if (verdict == BRINKMATE_MATE)
        return proving_add(context, problem, context->solution, summary);
    if (verdict == BRINKMATE_NONE) {
        context_note(context, problem, "no proof is written: \"no brinkmate\" has no certificate");
        return status_of(context->front_end->keep_proof(context, problem, NULL));
    }
    Proof proof = {0};
    const bool is_whole =
        verdict == BRINKMATE_FOUND &&
        brinkmate_prove(&proof, search, &problem->pos, proving_memory(context), &context->error);
    return proving_keep(context, problem, &proof, is_whole,
                        verdict == BRINKMATE_FOUND ? budget_stop(&search->solver) : report->limit,
                        summary);
}

// With --to it is the output, and for the site it goes into the row.
static Status write_record(Context *context, const BrinkmateReport *report, Status status) {
    Record record = {0};
    Buffer words = {0};
    brinkmate_add_verdict(report, &words);
    if (!brinkmate_make_record(report, &record)) {
        status = context_fail(context, "out of memory");
    } else if (context->options->site_view) {
        site_add_answer(&record, &words, &context->out);
    } else {
        // Not every format has a place for doubts.
        if (status != STATUS_OK || report->result.verdict != BRINKMATE_FOUND ||
            !report->result.shortest)
            context_note(context, report->problem, "%s", buffer_text(&words));
        status =
            status_worse(status, context_write_record(context, &record, report->problem->index));
    }
    buffer_free(&words);
    record_free(&record);
    return status;
}

static Status answer(Context *context, BrinkSearch *search, BrinkmateReport *report) {
    const Options *options = context->options;
    Buffer *out = &context->out;
    ProofSummary proof = {0};
    find_answer(context, search, report);
    Status status = judge(report);
    if (options->proof)
        status = status_worse(status, prove(context, search, report, &proof));
    if (status == STATUS_ERROR)
        return status;
    if (options->given[OPT_TO])
        return write_record(context, report, status);
    if (!options->json) {
        brinkmate_add_text(report, out);
        return status;
    }
    row_open(report->problem, out);
    brinkmate_add_json(report, out);
    proving_add_json(&proof, out);
    if (options->site_view)
        status = write_record(context, report, status);
    return row_close(report->problem, status, out);
}

// The REPL steps through the context's solution, which a mate by checks has filled already.
static void keep_line(const Brinkmate *result, Solution *solution) {
    if (result->verdict == BRINKMATE_MATE)
        return;
    solution->verdict = VERDICT_UNKNOWN;
    solution->plies = result->plies;
    for (int i = 0; i < result->plies; i++)
        solution->line[i] = result->line[i];
}

static Status brinkmate_each(Context *context, const Problem *given) {
    Problem problem = *given;
    // A lone king defends, whoever is to move.
    if (!context->options->read.has_attacker &&
        problem.pos.king[opponent(problem.attacker)] == NO_SQUARE &&
        problem.pos.king[problem.attacker] != NO_SQUARE)
        problem.attacker = opponent(problem.attacker);
    Budget budget;
    BrinkSearch *search = brinkmate_begin_job(context, &problem, &budget, 0);
    if (!search)
        return STATUS_ERROR;
    BrinkmateReport report = {&problem, context->options};
    const Status status = answer(context, search, &report);
    if (context->is_interactive)
        keep_line(&report.result, context->solution);
    replies_free(&report.replies);
    brinkmate_search_free(search);
    return status;
}

static Status brinkmate_begin(Context *context) {
    if (context->options->given[OPT_TO] && format_is_sheet(context->options->format))
        return context_fail(context,
                            "a sheet is the answer to a mate problem, which `solve` writes");
    return proving_begin(context);
}

const Operation BRINKMATE_OPERATION = {
    "brinkmate",
    OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_MAX_PLIES, SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO,
            OPT_PROOF, BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = brinkmate_begin,
    .each = brinkmate_each,
    .end = proving_end,
    .searches = true,
    .one_json_row = true,
};
