#include "cli/batch/task.h"

#include "cli/interrupt.h"
#include "format/json.h"

static void swap_buffers(Buffer *a, Buffer *b) {
    const Buffer first = *a;
    *a = *b;
    *b = first;
}

// A command writes to its context, which borrows the task's buffers for the while.
static void swap_output(Task *task, Context *context) {
    swap_buffers(&task->out, &context->out);
    swap_buffers(&task->notes, &context->notes);
}

static void write_failure(Task *task, Context *context) {
    const Problem *problem = &task->item.problem;
    task->status = STATUS_ERROR;
    task->outcome = "error";
    context_note_error(context, problem);
    Buffer *out = &context->out;
    buffer_clear(out);
    if (!context->options->json)
        return;
    row_open(problem, out);
    json_add_string(out, "verdict", "error");
    json_add_string(out, "message", context->error.message);
    const long line = context->error.line ? context->error.line : problem->line;
    if (line > 0)
        json_add_integer(out, "file_line", line);
    row_close(problem, STATUS_ERROR, out);
}

void task_prepare(Task *task, Context *context, const Error *failure) {
    buffer_clear(&task->out);
    buffer_clear(&task->notes);
    task->status = STATUS_OK;
    task->dropped = 0;
    task->is_cut_short = false;
    if (failure) {
        context->error = *failure;
        swap_output(task, context);
        write_failure(task, context);
        swap_output(task, context);
    }
}

void task_run(Task *task, Context *context) {
    if (task->status == STATUS_ERROR)
        return;
    swap_output(task, context);
    context->outcome = NULL;
    context->dropped = 0;
    task->status = context->command->job->each(context, &task->item.problem);
    task->outcome = context->outcome;
    task->dropped = context->dropped;
    task->is_cut_short = interrupt_requested();
    if (context->out.failed)
        error_out_of_memory(&context->error);
    if (context->out.failed || task->status == STATUS_ERROR)
        write_failure(task, context);
    swap_output(task, context);
}

size_t task_weight(const Task *task) {
    const Record *record = &task->item.record;
    return record->node_capacity * sizeof *record->nodes +
           record->header_capacity * sizeof *record->headers + record->texts.capacity +
           task->item.strings.capacity + task->out.capacity + task->notes.capacity;
}

void task_free(Task *task) {
    item_free(&task->item);
    buffer_free(&task->out);
    buffer_free(&task->notes);
}
