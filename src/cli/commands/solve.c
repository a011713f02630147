#include "cli/commands/handlers.h"
#include "cli/report.h"

// A record has no place for doubts, so anything but a plain answer is also said on standard error.
static void note_doubts(Context *context, const Report *report) {
    const Solution *solution = report->solution;
    const bool is_plain = solution->verdict == VERDICT_MATE && report->status == STATUS_OK &&
                          report->limit == STOP_NONE;
    if (is_plain)
        return;
    Buffer text = {0};
    report_add_verdict(report, &text);
    buffer_add(&text, ". ");
    report_add_remarks(report, &text);
    context_note(context, report->problem, "%.*s", (int)text.length - 1, buffer_text(&text));
    buffer_free(&text);
}

static Status write_as_record(Context *context, const Report *report) {
    Record record = {0};
    Status status = STATUS_ERROR;
    if (report_make_record(report, &record))
        status = context_write_record(context, &record, report->problem->index);
    else
        error_out_of_memory(&context->error);
    record_free(&record);
    note_doubts(context, report);
    return status_worse(status, report->status);
}

static Status solve_each(Context *context, const Problem *problem) {
    const Solution *solution = context_solve(context, problem);
    if (!solution)
        return STATUS_ERROR;
    const Report report = report_of(context, problem, solution);
    if (context->options->given[OPT_TO])
        return write_as_record(context, &report);
    if (!context->options->json) {
        report_add_text(&report, &context->out);
        return report.status;
    }
    row_open(problem, &context->out);
    report_add_json(&report, &context->out);
    return row_close(problem, report.status, &context->out);
}

const Job SOLVE_JOB = {.each = solve_each, .searches = true, .one_json_row = true};
