#include "report/operation.h"

static Status convert_begin(Context *context) {
    if (context->options->given[OPT_TO])
        return STATUS_OK;
    return context_fail(context, "convert needs --to and one of: %s", option_summary(OPT_TO));
}

static Status convert_each(Context *context, const Problem *problem) {
    context->outcome = N_("converted");
    if (!context->options->given[OPT_PLY])
        return context_write_record(context, problem->record, problem->index);
    Record record = {0};
    Status status = STATUS_ERROR;
    if (record_copy(&record, problem->record)) {
        record_keep_position(&record, problem->node);
        status = context_write_record(context, &record, problem->index);
    } else {
        error_out_of_memory(&context->error);
    }
    record_free(&record);
    return status;
}

const Operation CONVERT_OPERATION = {
    "convert",
    OPTIONS(OPT_TO, OPT_NAMA, BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = convert_begin,
    .each = convert_each,
    .whole_records = true,
    .plays_back = true,
};
