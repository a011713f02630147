#include "report/audit/request.h"
#include "report/operation.h"
#include "report/repair/repair_report.h"

static Status write_report(Context *context, const RepairReport *report) {
    static const Status STATUSES[] = {[REPAIR_NOT_NEEDED] = STATUS_OK,
                                      [REPAIR_FOUND] = STATUS_OK,
                                      [REPAIR_NOT_FOUND] = STATUS_NEGATIVE,
                                      [REPAIR_UNDECIDED] = STATUS_UNKNOWN};
    const Problem *problem = report->problem;
    const Repair *repair = report->repair;
    const RepairOutcome outcome = repair_outcome(repair);
    Status status = STATUSES[outcome];
    context->outcome = repair_outcome_name(outcome);
    if (context->options->given[OPT_TO]) {
        Record record = {0};
        if (repair_report_make_record(report, &record))
            status = status_worse(status, context_write_record(context, &record, problem->index));
        else
            status = status_of(error_out_of_memory(&context->error));
        record_free(&record);
        // A format may have no comments, and its reader must not take the diagram for a sound one.
        if (outcome == REPAIR_NOT_FOUND || outcome == REPAIR_UNDECIDED)
            context_note(context, problem, "no repair was found, so the diagram is unchanged");
    } else if (context->options->json) {
        row_open(problem, &context->out);
        repair_report_add_json(report, &context->out);
        row_add_notated(&context->out, context->options, &problem->pos, repair->given.line.moves,
                        repair->given.line.count, MOVES_IN_TURN);
        row_close(problem, status, &context->out);
    } else {
        problem_add_label(problem, &context->out);
        repair_report_add_text(report, &context->out);
    }
    return status;
}

static Status repair_line(Context *context, const Problem *problem, AuditRequest request) {
    const Options *options = context->options;
    Solver *solver = context_begin_search(context, problem);
    if (!solver)
        return STATUS_ERROR;
    request.threads = context->threads; // known once there is a solver
    const int wanted = options->given[OPT_REPAIRS] ? options->count : USUAL_PROPOSALS;
    // The REPL lends one that outlasts the command, for `repair N`.
    Repair own = {0};
    Repair *repair = context->state ? context->state : &own;
    const RepairReport report = {repair, problem, request.line.count > 0, options->notation};
    const Status status =
        repair_run(repair, solver, &problem->pos, problem->attacker, &request, wanted)
            ? write_report(context, &report)
            : status_of(error_out_of_memory(&context->error));
    repair_free(&own);
    return status;
}

static bool take_line(AuditRequest *request, MoveSequence *line, Context *context,
                      const Problem *problem) {
    Error *error = &context->error;
    if (context->options->moves) {
        if (!move_sequence_parse(line, problem, context->options->moves, error))
            return false;
        request->line = (GivenLine){line->moves, line->count, false};
        return line->count > 0 ? audit_takes_line(line, error)
                               : error_set(error, "--moves needs at least one move");
    }
    return audit_request_take_line(request, line, context, problem) &&
           (!request->line.breaks_off ||
            error_set(error, "the main line (作意) has an illegal move, so it cannot be kept; "
                             "give another with --moves, or use --solver-line"));
}

static Status repair_each(Context *context, const Problem *given) {
    const Problem problem = audit_problem_meant(context, given);
    AuditRequest request = audit_request_of(context);
    MoveSequence line = {0};
    const Status status = take_line(&request, &line, context, &problem)
                              ? repair_line(context, &problem, request)
                              : STATUS_ERROR;
    move_sequence_free(&line);
    return status;
}

const Operation REPAIR_OPERATION = {
    "repair",
    OPTIONS(OPT_REPAIRS, OPT_INTENTION, OPT_SOLVER_LINE, OPT_CLASSICAL, OPT_EXHAUSTIVE,
            SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO, BATCH_OPTIONS, INPUT_OPTIONS),
    .each = repair_each,
    .searches = true,
    .takes_bad_lines = true,
    .one_json_row = true,
    .writes_comments = true,
};
