#include "report/audit/audit_report.h"
#include "report/audit/request.h"
#include "report/audit/table.h"
#include "report/operation.h"
#include "report/page/site_view.h"
#include "report/proof/proving.h"

#include <stdio.h>

static bool examine(Context *context, const Problem *problem, Audit *audit) {
    const Options *options = context->options;
    Error *error = &context->error;
    MoveSequence own = {0}, answer = {0};
    AuditRequest request = audit_request_of(context);
    bool succeeded = audit_request_take_line(&request, &own, context, problem);
    if (succeeded && options->moves &&
        !move_sequence_parse(&answer, problem, options->moves, error)) {
        succeeded = answer.breaks_off;
        if (succeeded)
            context_note(context, problem, "%s", error->message);
    }
    Solver *solver = succeeded && audit_takes_line(&answer, error)
                         ? context_begin_search(context, problem)
                         : NULL;
    request.threads = context->threads; // known once there is a solver
    if (solver && options->moves)
        succeeded = audit_mark(audit, solver, &problem->pos, problem->attacker, &request,
                               (GivenLine){answer.moves, answer.count, answer.breaks_off});
    else if (solver)
        succeeded = audit_run(audit, solver, &problem->pos, problem->attacker, &request);
    move_sequence_free(&own);
    move_sequence_free(&answer);
    return solver && (succeeded || error_out_of_memory(error));
}

static Status judge(const AuditReport *report) {
    const Audit *audit = report->audit;
    if (audit->grade == GRADE_OPEN)
        return STATUS_UNKNOWN;
    if (audit->verdict == VERDICT_NOMATE && audit->finding_count == 1 && !report->is_marking &&
        report->stated_plies == STATED_NO_MATE)
        return STATUS_OK;
    return audit_passes(audit) && !audit_report_contradicts_file(report) ? STATUS_OK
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
    return proving_add(context, &cooked, context->solution, &(ProofSummary){0});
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

static void add_text(Context *context, const Problem *problem, const AuditReport *report) {
    problem_add_label(problem, &context->out);
    audit_report_add_text(report, &context->out);
    const AuditRequest request = audit_request_of(context);
    if (report->audit->limit == STOP_NODES && audit_request_is_bounded_by_default(&request))
        buffer_printf(
            &context->out,
            _("The limit is %d nodes by default; --nodes sets another, and --exhaustive none.\n"),
            AUDIT_DEFAULT_NODES);
}

static Status write_report(Context *context, const Problem *problem, const AuditReport *report,
                           Status status) {
    if (context->options->given[OPT_TO]) {
        Record record = {0};
        if (audit_report_make_record(report, problem->record, problem->node, &record))
            status = status_worse(status, context_write_record(context, &record, problem->index));
        else
            status = context_fail(context, "out of memory");
        record_free(&record);
    } else if (context->options->json) {
        row_open(problem, &context->out);
        audit_report_add_json(report, &context->out);
        row_add_notated(&context->out, context->options, &problem->pos, report->audit->line,
                        report->audit->plies, MOVES_IN_TURN);
        if (context->options->site_view)
            site_add_audit(report, problem, &context->out);
        row_close(problem, status, &context->out);
    } else if (context->options->table) {
        audit_table_add_row(context, problem, report);
    } else {
        add_text(context, problem, report);
    }
    return status;
}

static Status audit_each(Context *context, const Problem *given) {
    const Options *options = context->options;
    const Problem problem = audit_problem_meant(context, given);
    Audit audit = {0};
    Status status = STATUS_ERROR;
    if (examine(context, &problem, &audit)) {
        const AuditReport report = {&audit,
                                    &problem.pos,
                                    problem.attacker,
                                    problem_stated_plies(&problem),
                                    options->moves != NULL,
                                    options->notation};
        context->outcome = audit_report_outcome(&report);
        status = judge(&report);
        if (options->proof)
            status = status_worse(status, prove_cooks(context, &problem, &audit));
        if (status != STATUS_ERROR)
            status = write_report(context, &problem, &report, status);
    }
    audit_free(&audit);
    return status;
}

static Status audit_begin(Context *context) {
    if (context->options->table && context->has_file_per_problem)
        return context_fail(context, "--table is one file, so --output cannot be a directory");
    return proving_begin(context);
}

const Operation AUDIT_OPERATION = {
    "audit",
    OPTIONS(OPT_IDLE, OPT_CLASSICAL, OPT_FIRST_FLAW, OPT_EXHAUSTIVE, OPT_SOLVER_LINE, OPT_ANSWER,
            OPT_COOK_PROOF, SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO, OPT_TABLE,
            BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = audit_begin,
    .each = audit_each,
    .end = proving_end,
    .add_table_error = audit_table_add_error,
    .searches = true,
    .takes_bad_lines = true,
    .one_json_row = true,
    .writes_comments = true,
};
