#include "cli/commands/handlers.h"
#include "cli/study.h"

// Not every format has a place for doubts, so anything but a plain answer is also said on standard
// error.
static void note_doubts(Context *context, const Report *report) {
    const Solution *solution = report->solution;
    const bool is_plain = solution->verdict == VERDICT_MATE && report->status == STATUS_OK &&
                          report->limit == STOP_NONE && !report_has_doubt(report);
    if (is_plain)
        return;
    Buffer text = {0};
    report_add_verdict(report, &text);
    buffer_add(&text, ". ");
    report_add_remarks(report, &text);
    context_note(context, report->problem, "%.*s", (int)text.length - 1, buffer_text(&text));
    buffer_free(&text);
}

static Status write_as_record(Context *context, const Report *report, const Study *study) {
    Record record = {0};
    Status status = STATUS_ERROR;
    if (report_make_record(report, &record) && study_add_to_record(study, &record))
        status = context_write_record(context, &record, report->problem->index);
    else
        error_out_of_memory(&context->error);
    record_free(&record);
    note_doubts(context, report);
    return status;
}

static Status solve_and_write(Context *context, const Problem *problem, Study *study) {
    const Solution *solution = context_solve(context, problem);
    if (!solution)
        return STATUS_ERROR;
    const Report report = report_of(context, problem, solution);
    const Status status = status_worse(report.status, study_make(study, context, &report));
    if (status == STATUS_ERROR)
        return status;
    if (context->options->given[OPT_TO])
        return status_worse(status, write_as_record(context, &report, study));
    if (!context->options->json) {
        report_add_text(&report, &context->out);
        study_add_text(study, &report, &context->out);
        return status;
    }
    row_open(problem, &context->out);
    report_add_json(&report, &context->out);
    row_add_notated(&context->out, context->options, &problem->pos, solution->line,
                    solution->verdict == VERDICT_MATE ? solution->plies : 0, MOVES_IN_TURN);
    study_add_json(study, &report, &context->out);
    return row_close(problem, status, &context->out);
}

static Status solve_each(Context *context, const Problem *problem) {
    Study study = {0};
    const Status status = study_read_try(&study, context, problem)
                              ? solve_and_write(context, problem, &study)
                              : STATUS_ERROR;
    study_free(&study);
    return status;
}

const Job SOLVE_JOB = {study_begin, solve_each, proof_files_end, .searches = true,
                       .one_json_row = true};
