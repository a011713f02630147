#include "cli/batch/summary.h"

#include "cli/progress_line.h"

#include <string.h>

void summary_count(Summary *summary, const BatchTask *task) {
    summary->done++;
    summary->status = status_worse(summary->status, task->status);
    summary->dropped |= task->dropped;
    summary->offset = task->item.offset;
    if (!task->outcome)
        return;
    int i = 0;
    while (i < summary->outcome_count && strcmp(summary->outcomes[i].name, task->outcome) != 0)
        i++;
    if (i == MAX_OUTCOMES)
        return;
    summary->outcomes[i].name = task->outcome;
    summary->outcomes[i].count++;
    summary->outcome_count = MAX(summary->outcome_count, i + 1);
}

void summary_show_progress(const Summary *summary, uint64_t input_size, double seconds) {
    const double size = (double)input_size;
    const double offset = (double)MAX(summary->offset, summary->resumed_offset);
    const double fraction = input_size ? MIN(offset / size, 1) : -1;
    const double rate =
        input_size ? (offset - (double)summary->resumed_offset) / size / seconds : 0;
    progress_line_show_batch(summary->done + summary->resumed, fraction, rate, seconds);
}

void summary_describe(const Summary *summary, double seconds, Buffer *out) {
    buffer_printf(out, n_("%ld problem in %s", "%ld problems in %s", summary->done), summary->done,
                  quantity_of_seconds(seconds).text);
    for (int i = 0; i < summary->outcome_count; i++) {
        buffer_add(out, i ? _(", ") : _(": "));
        // TRANSLATORS: a count of problems, and their outcome.
        buffer_printf(out, _("%ld %s"), summary->outcomes[i].count, _(summary->outcomes[i].name));
    }
    if (summary->resumed > 0)
        buffer_printf(out, _(" (and %ld done before)"), summary->resumed);
    buffer_add_char(out, '\n');
}
