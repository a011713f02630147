#include "cli/batch/task.h"

#include "cli/interrupt.h"
#include "report/request/reading.h"

static void swap_buffers(Buffer *a, Buffer *b) {
    const Buffer first = *a;
    *a = *b;
    *b = first;
}

// A command writes to its context, which borrows the task's buffers for the while.
static void swap_output(BatchTask *task, Context *context) {
    swap_buffers(&task->out, &context->out);
    swap_buffers(&task->notes, &context->notes);
}

void task_prepare(BatchTask *task, Context *context, const Error *failure, bool *has_named_rest) {
    buffer_clear(&task->out);
    buffer_clear(&task->notes);
    task->status = failure ? STATUS_ERROR : STATUS_OK;
    task->outcome = N_("error");
    task->dropped = 0;
    task->is_cut_short = false;
    swap_output(task, context);
    if (failure) {
        context->error = *failure;
        operation_fail(context, &task->item.problem);
    } else {
        reading_add_notes(context, &task->item.problem, has_named_rest);
    }
    swap_output(task, context);
}

void task_run(BatchTask *task, Context *context) {
    if (task->status == STATUS_ERROR)
        return;
    swap_output(task, context);
    context->dropped = 0;
    task->status = operation_answer(context, &task->item.problem);
    task->outcome = context->outcome;
    task->dropped = context->dropped;
    task->is_cut_short = interrupt_requested();
    swap_output(task, context);
}

size_t task_weight(const BatchTask *task) {
    const Record *record = &task->item.record;
    return record->node_capacity * sizeof *record->nodes +
           record->header_capacity * sizeof *record->headers + record->texts.capacity +
           task->item.strings.capacity + task->out.capacity + task->notes.capacity;
}

void task_free(BatchTask *task) {
    item_free(&task->item);
    buffer_free(&task->out);
    buffer_free(&task->notes);
}
