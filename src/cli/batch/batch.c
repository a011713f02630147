// The calling thread reads and writes. It also runs the tasks until there are enough of them for a
// worker pool, so that a lone problem starts no thread here and has every core for its search.

#include "cli/batch/batch.h"

#include "base/clock.h"
#include "base/resources.h"
#include "cli/batch/sink.h"
#include "cli/batch/summary.h"
#include "cli/batch/worker_pool.h"
#include "cli/interrupt.h"
#include "cli/progress_line.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

static const double TICK_SECONDS = 0.05;    // the longest that a finished row waits to be written
static const double LISTEN_SECONDS = 0.005; // and new input to be seen, while workers are busy
#define MAX_QUEUE_MEMORY (32 * MIB)

typedef struct {
    Context *context;
    Input input;
    Queue *queue;
    WorkerPool pool;
    Sink sink;
    Summary summary;
    Buffer question;

    int threads;      // 0 until a second task needs it known; 1 if there is to be no pool
    size_t memory;    // for the pool
    long seen, taken; // problems, in all and of this shard
    bool has_named_rest, has_failed;
    double started, next_tick;
    bool knows_input_size;
    uint64_t input_size;
} Batch;

// `succeeded` is the result of a step that, if it failed, has set the context's error.
static void check(Batch *batch, bool succeeded) {
    if (succeeded || batch->has_failed)
        return;
    batch->has_failed = true;
    if (!batch->sink.output.is_gone)
        context_note_error(batch->context, NULL);
    // The running task may have borrowed the context's notes.
    buffer_add(&batch->sink.notes, buffer_text(&batch->context->notes));
    buffer_clear(&batch->context->notes);
    interrupt_request();
}

static void show_progress(Batch *batch, double seconds) {
    if (batch->context->options->quiet || !progress_line_is_visible())
        return;
    if (!batch->knows_input_size)
        batch->input_size = files_total_size(batch->input.all_files);
    batch->knows_input_size = true;
    summary_show_progress(&batch->summary, batch->input_size, seconds);
}

static void tick(Batch *batch) {
    const double now = clock_seconds();
    if (now < batch->next_tick || batch->has_failed)
        return;
    batch->next_tick = now + TICK_SECONDS;
    check(batch, sink_flush(&batch->sink));
    if (batch->taken > 1)
        show_progress(batch, now - batch->started);
}

static void on_search_progress(const Progress *progress, void *argument) {
    Batch *batch = argument;
    tick(batch);
    if (batch->taken == 1 && !batch->context->options->quiet)
        progress_line_show_search(progress);
}

static void write_finished(Batch *batch) {
    for (const BatchTask *task; !batch->has_failed && (task = queue_finished(batch->queue));) {
        summary_count(&batch->summary, task);
        check(batch, sink_add(&batch->sink, task));
        queue_remove(batch->queue);
    }
    tick(batch);
}

static void plan_threads(Batch *batch) {
    batch->threads =
        batch->context->wants_order ? 1 : resources_threads(batch->context->options->threads);
    if (batch->threads == 1)
        return;
    const size_t memory = options_memory(batch->context->options);
    const size_t queue_memory = MIN(memory / 8, MAX_QUEUE_MEMORY);
    batch->memory = memory - queue_memory;
    queue_widen(batch->queue, batch->threads, queue_memory);
}

static void start_workers(Batch *batch, int count) {
    context_free_solver(batch->context);
    worker_pool_start(&batch->pool, batch->queue, batch->context, count, batch->memory,
                      batch->threads);
    if (batch->pool.count == 0)
        batch->threads = 1;
}

// Gets the waiting tasks nearer to being written. A pool, if one is needed, has `pool_size`
// workers.
static void advance(Batch *batch, int pool_size, double seconds) {
    if (batch->pool.count == 0 && batch->threads > 1 && queue_length(batch->queue) > 1)
        start_workers(batch, pool_size);
    if (batch->pool.count > 0)
        queue_wait(batch->queue, seconds);
    else
        queue_run_one(batch->queue, batch->context);
    write_finished(batch);
}

// Whoever writes to our pipe may be waiting for the answers so far.
static bool await_input(int fd, void *argument) {
    Batch *batch = argument;
    struct pollfd input = {.fd = fd, .events = POLLIN};
    for (int patience = 0; !interrupt_requested();) {
        if (poll(&input, 1, patience) > 0)
            return true;
        if (queue_length(batch->queue) > 0)
            advance(batch, batch->threads, LISTEN_SECONDS);
        if (queue_length(batch->queue) == 0 && !batch->has_failed) {
            check(batch, sink_flush(&batch->sink));
            patience = 100;
        }
    }
    return false;
}

static void take_task(Batch *batch, BatchTask *task, const Error *failure) {
    task->item.problem.index = batch->sink.output.kind == OUTPUT_DIRECTORY ? 0 : batch->taken;
    batch->taken++;
    const ResumeStatus resumed = sink_resume(&batch->sink, task);
    check(batch, resumed != RESUME_FAILED);
    if (resumed != RESUME_TO_DO) {
        batch->summary.resumed++;
        batch->summary.resumed_offset = task->item.offset;
        return;
    }
    task_prepare(task, batch->context, failure, &batch->has_named_rest);
    queue_add(batch->queue);
    if (batch->threads == 0 && batch->taken - batch->summary.resumed == 2)
        plan_threads(batch);
    if (batch->pool.count == 0 && batch->threads > 1 &&
        queue_length(batch->queue) >= batch->threads)
        start_workers(batch, batch->threads);
}

static void read_all(Batch *batch) {
    const Options *options = batch->context->options;
    while (!interrupt_requested()) {
        BatchTask *task = queue_vacant(batch->queue);
        if (!task) {
            advance(batch, batch->threads, TICK_SECONDS);
            continue;
        }
        Error error;
        const ReadStatus status = input_next(&batch->input, &task->item, &error);
        if (status == READ_END || interrupt_requested())
            return;
        if (options->shard_count == 0 || batch->seen++ % options->shard_count == options->shard - 1)
            take_task(batch, task, status == READ_ERROR ? &error : NULL);
    }
}

static void advise_at_terminal(const Batch *batch) {
    Context *context = batch->context;
    const Options *options = context->options;
    const char *first = *batch->input.all_files.paths;
    if (first && strcmp(first, "-") == 0 && isatty(STDIN_FILENO))
        context_note(context, NULL, "reading the terminal: paste a position, then press Ctrl-D");
    const bool is_cp932 = options->format == FORMAT_KIF || options->format == FORMAT_KI2;
    if (is_cp932 && !options->output && isatty(STDOUT_FILENO))
        context_note(context, NULL, "%s is written in CP932; for a terminal use --to %su",
                     format_name(options->format), format_name(options->format));
}

static void run_all(Batch *batch) {
    Context *context = batch->context;
    const Output *output = &batch->sink.output;
    advise_at_terminal(batch);
    progress_line_print(&context->notes);
    buffer_clear(&context->notes);
    context->on_progress = on_search_progress;
    context->progress_argument = batch;
    operation_add_question(context, &batch->question);
    check(batch, !batch->question.failed || error_out_of_memory(&context->error));
    batch->input.command = buffer_text(&batch->question);
    batch->input.wants_names = context->wants_names || output->kind == OUTPUT_DIRECTORY;
    batch->input.read.await_input = await_input;
    batch->input.read.await_argument = batch;

    read_all(batch);
    while (queue_length(batch->queue) > 0 && !interrupt_requested())
        advance(batch, (int)queue_length(batch->queue), TICK_SECONDS);
    worker_pool_stop(&batch->pool, batch->queue);
    write_finished(batch);
    context->on_progress = NULL;
    batch->summary.status = status_worse(batch->summary.status, batch->sink.done.status);
}

static Status conclude(Batch *batch) {
    Context *context = batch->context;
    const Summary *summary = &batch->summary;
    const bool is_interrupted = interrupt_signal() != 0;
    if (!batch->has_failed)
        check(batch, is_interrupted ? sink_flush(&batch->sink)
                                    : sink_finish(&batch->sink, batch->input.has_failed_file));
    const bool is_resumable = sink_close(&batch->sink);
    if (batch->sink.output.is_gone)
        return summary->status;

    context->dropped = summary->dropped;
    context_note_dropped(context);
    const bool wants_summary = batch->context->operation->searches ||
                               summary->status == STATUS_ERROR || summary->resumed > 0;
    if (batch->taken > 1 && wants_summary && !context->options->quiet && !batch->has_failed)
        summary_describe(summary, clock_seconds() - batch->started, &context->notes);
    if (is_interrupted)
        buffer_printf(&context->notes, _("tsume: stopped by a signal (%s)\n"),
                      strsignal(interrupt_signal()));
    if (is_resumable)
        context_note(context, NULL, "%s is not complete; --resume goes on with it",
                     context->options->output);
    if (batch->has_failed)
        return STATUS_ERROR;
    return status_worse(summary->status, is_interrupted ? STATUS_UNKNOWN : STATUS_OK);
}

Status batch_run(Context *context) {
    const Operation *operation = context->operation;
    const char *output = context->options->output;
    context->has_file_per_problem = output && output_names_directory(output);
    if (!operation_begin(context)) {
        context_note_error(context, NULL);
        return STATUS_ERROR;
    }
    const double now = clock_seconds();
    Batch batch = {context, input_of(context), queue_new(), .started = now,
                   .next_tick = now + TICK_SECONDS};
    const bool is_ready = batch.queue ? sink_open(&batch.sink, context, batch.input.all_files)
                                      : error_out_of_memory(&context->error);
    if (is_ready)
        run_all(&batch);
    else
        context_note_error(context, NULL);
    const Status last = operation->end ? operation->end(context) : STATUS_OK;
    if (is_ready)
        check(&batch, last != STATUS_ERROR);
    const Status status = is_ready ? status_worse(conclude(&batch), last) : STATUS_ERROR;
    if (!is_ready || batch.has_failed)
        buffer_clear(&context->out);
    input_close(&batch.input);
    buffer_free(&batch.question);
    if (batch.queue)
        queue_free(batch.queue);
    return status;
}
