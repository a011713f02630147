#include "report/operation.h"

#include <stdlib.h>
#include <string.h>

static int compare_option_names(const void *a, const void *b) {
    return strcmp(option_name(*(const OptionId *)a), option_name(*(const OptionId *)b));
}

// In name order, since rows are stored and the table's order may change.
void operation_add_question(const Context *context, Buffer *out) {
    const Options *options = context->options;
    buffer_add(out, context->operation->name);
    for (int i = 0; i < context->operation->leading_arguments; i++)
        buffer_printf(out, " %s", options->arguments[i]);
    OptionId ids[OPTION_COUNT];
    size_t count = 0;
    for (OptionId id = OPT_END + 1; id < OPTION_COUNT; id++)
        if (option_shapes_answer(options, id))
            ids[count++] = id;
    qsort(ids, count, sizeof *ids, compare_option_names);
    for (size_t i = 0; i < count; i++) {
        const char *value = options->values[ids[i]];
        buffer_printf(out, " --%s", option_name(ids[i]));
        if (value)
            buffer_printf(out, strchr(value, ' ') ? " '%s'" : " %s", value);
    }
}

bool operation_begin(Context *context) {
    return !context->operation->begin || context->operation->begin(context) != STATUS_ERROR;
}

Status operation_answer(Context *context, const Problem *problem) {
    context->outcome = NULL;
    const Status status = context->operation->each(context, problem);
    if (context->out.failed)
        error_out_of_memory(&context->error);
    return context->out.failed || status == STATUS_ERROR ? operation_fail(context, problem)
                                                         : status;
}

Status operation_fail(Context *context, const Problem *problem) {
    context->outcome = N_("error");
    context_note_error(context, problem);
    buffer_clear(&context->out);
    if (context->options->json)
        row_add_error(problem, &context->error, context->options->site_view, &context->out);
    else if (context->options->table && context->operation->add_table_error)
        context->operation->add_table_error(context, problem);
    return STATUS_ERROR;
}
