#include "cli/batch/sink.h"

#include "base/hash.h"
#include "cli/batch/directory.h"
#include "cli/progress_line.h"

#include <unistd.h>

enum { FLUSH_BYTES = 1 << 16 };

static bool check_spares_inputs(const Sink *sink, const char *path) {
    return !files_hold(sink->inputs, path) ||
           error_set(&sink->context->error, "%s is among the inputs, and is not overwritten", path);
}

// A directory under an input is left out of the search, so it must hold nothing but our output.
static bool check_directory(Sink *sink, bool is_resumed) {
    const char *path = sink->output.path;
    if (is_resumed || !files_enclose(sink->inputs.paths, path) || directory_is_empty(path))
        return true;
    return error_set(&sink->context->error,
                     "%s is among the inputs and is not empty; choose another --output", path);
}

static uint64_t hash_settings(const Context *context) {
    uint64_t hash = hash_text(context->options->fingerprint, context->operation->name);
    for (int i = 0; i < context->operation->leading_arguments; i++)
        hash = hash_text(hash, context->options->arguments[i]);
    return hash;
}

static bool has_all_bytes(const Sink *sink, const Checkpoint *checkpoint) {
    // After a power cut a file may be shorter than was written, or end in zeros.
    char last = '\0';
    return checkpoint->bytes == 0 ||
           (pread(sink->output.file.fd, &last, 1, (off_t)checkpoint->bytes - 1) == 1 && last);
}

static bool refuse_other_question(Sink *sink) {
    return error_set(&sink->context->error,
                     "%s has the rows of another command, or of other options or rules; give the "
                     "same, or drop --resume",
                     sink->output.path);
}

static bool open_old_rows(Sink *sink) {
    const Context *context = sink->context;
    FILE *file = fopen(sink->output.path, "re");
    if (!file)
        return true;
    sink->old_rows.file = file;
    if (old_row_is_of_other_command(file, context))
        return refuse_other_question(sink);
    rewind(file);
    if (!context->operation->one_json_row || !context->options->json)
        old_rows_close(&sink->old_rows);
    return true;
}

static bool find_earlier_run(Sink *sink) {
    Context *context = sink->context;
    Checkpoint found;
    if (checkpoint_load(&sink->checkpoint_file, &found) && has_all_bytes(sink, &found)) {
        sink->earlier = found;
        sink->saved_rows = found.rows;
        sink->size = found.bytes;
        return found.settings == sink->done.settings ||
               error_set(&context->error,
                         "%s was begun with other options; give the same, or drop --resume",
                         sink->output.path);
    }
    return sink->output.kind != OUTPUT_FILE || open_old_rows(sink);
}

static bool prepare_output(Sink *sink) {
    Context *context = sink->context;
    const Options *options = context->options;
    Output *output = &sink->output;
    if (output->kind == OUTPUT_STREAM && options->resume)
        return error_set(&context->error, "--resume needs a file or a directory, which %s is not",
                         options->output);
    if (output->kind == OUTPUT_DIRECTORY)
        checkpoint_claim(&sink->checkpoint_file, output->path, options, sink->done.settings);
    if (output->kind == OUTPUT_FILE &&
        !checkpoint_locate(&sink->checkpoint_file, output, &context->error))
        return false;
    if (options->resume && !find_earlier_run(sink))
        return false;
    if (output->kind == OUTPUT_DIRECTORY && !check_directory(sink, sink->earlier.rows > 0))
        return false;
    context->continues_output = sink->earlier.bytes > 0;
    if (sink->earlier.rows > 0)
        return output_truncate(output, sink->size, &context->error);

    if (output->kind != OUTPUT_STREAM && checkpoint_clear(&sink->checkpoint_file))
        context_note(context, NULL,
                     options->resume
                         ? N_("starting %s afresh")
                         : N_("starting %s afresh; --resume would have gone on with it"),
                     output->path);
    if (options->given[OPT_TO] && output->kind != OUTPUT_DIRECTORY)
        writer_begin(options->format, &sink->pending);
    sink->size = sink->pending.length;
    return output_truncate(output, 0, &context->error);
}

// An unfinished output may be an input too.
static bool check_spares_both(const Sink *sink, const char *path) {
    Buffer part = {0};
    buffer_printf(&part, "%s" PART_SUFFIX, path);
    const bool is_spared =
        check_spares_inputs(sink, path) && check_spares_inputs(sink, buffer_text(&part));
    buffer_free(&part);
    return is_spared;
}

bool sink_open(Sink *sink, Context *context, Files inputs) {
    *sink = (Sink){context, inputs, .output = output_standard(), .checkpoint_file.fd = -1};
    sink->done.settings = hash_settings(context);
    const char *path = context->options->output;
    if ((!path || check_spares_both(sink, path)) &&
        output_open(&sink->output, path, &context->error) && prepare_output(sink))
        return true;
    sink_close(sink);
    return false;
}

static bool refuse_other_input(Sink *sink) {
    return error_set(&sink->context->error,
                     "%s was begun with other input or options; give the same, or drop --resume",
                     sink->output.path);
}

ResumeStatus sink_resume(Sink *sink, BatchTask *task) {
    if (sink->done.rows < sink->earlier.rows) {
        checkpoint_count(&sink->done, &task->item.problem);
        if (sink->done.rows < sink->earlier.rows)
            return RESUME_DONE;
        if (sink->done.problems != sink->earlier.problems) {
            refuse_other_input(sink);
            return RESUME_FAILED;
        }
        sink->done = sink->earlier;
        sink->has_good_row = true;
        return RESUME_DONE;
    }
    if (!sink->old_rows.file)
        return RESUME_TO_DO;
    const OldRowStatus status = old_rows_take(&sink->old_rows, sink->context, task);
    if (status == OLD_ROW_DOUBTFUL)
        context_note(sink->context, NULL,
                     "the rows in %s do not record these options, so they are worked out again",
                     sink->output.path);
    if (status == OLD_ROW_NONE || status == OLD_ROW_DOUBTFUL)
        return RESUME_TO_DO;
    if (status == OLD_ROW_TAKEN)
        return sink_add(sink, task) ? RESUME_DONE : RESUME_FAILED;
    (status == OLD_ROW_OTHER_QUESTION ? refuse_other_question : refuse_other_input)(sink);
    return RESUME_FAILED;
}

bool sink_add(Sink *sink, const BatchTask *task) {
    sink->is_cut_short |= task->is_cut_short;
    sink->has_good_row |= task->status != STATUS_ERROR;
    // On a terminal a note should stand by its row.
    if (task->notes.length > 0 && sink->pending.length > 0 && progress_line_is_visible() &&
        !sink_flush(sink))
        return false;
    buffer_add_bytes(&sink->notes, task->notes.data, task->notes.length);
    if (sink->output.kind != OUTPUT_DIRECTORY) {
        buffer_add_bytes(&sink->pending, task->out.data, task->out.length);
        sink->size += task->out.length;
    } else if (task->out.length > 0 && task->status != STATUS_ERROR && !sink->is_cut_short &&
               !directory_add(sink->output.path, task, sink->context)) {
        return false;
    }
    if (sink->output.kind != OUTPUT_STREAM && !sink->is_cut_short) {
        checkpoint_count(&sink->done, &task->item.problem);
        sink->done.bytes = sink->size;
        sink->done.status = status_worse(sink->done.status, task->status);
    }
    const bool can_wait = sink->output.kind != OUTPUT_DIRECTORY &&
                          sink->pending.length + sink->notes.length < FLUSH_BYTES;
    return can_wait || sink_flush(sink);
}

static bool write_pending(Sink *sink) {
    Error *error = &sink->context->error;
    progress_line_print(&sink->notes);
    const bool is_written = sink->pending.failed
                                ? error_out_of_memory(error)
                                : output_write(&sink->output, &sink->pending, error);
    buffer_clear(&sink->notes);
    buffer_clear(&sink->pending);
    return is_written;
}

// The rows go first: a checkpoint that lags them costs only a little repeated work.
bool sink_flush(Sink *sink) {
    if (!write_pending(sink))
        return false;
    if (sink->done.rows <= sink->saved_rows || sink->old_rows.file)
        return true;
    if (!checkpoint_save(&sink->checkpoint_file, &sink->done, &sink->context->error))
        return false;
    sink->saved_rows = sink->done.rows;
    return true;
}

// Said even under --quiet, since the user would otherwise take the old file for the new.
static void spare_older_file(Sink *sink) {
    Context *context = sink->context;
    Output *output = &sink->output;
    if (sink->has_good_row)
        context_fail(context,
                     "an input could not be read, so %s is left as it was; the rest is in "
                     "%s%s",
                     output->path, output->path, PART_SUFFIX);
    else
        context_fail(context, "nothing could be read, so %s is left as it was", output->path);
    context_note_error(context, NULL);
    (sink->has_good_row ? output_suspend : output_abandon)(output);
}

bool sink_finish(Sink *sink, bool lacks_input) {
    Context *context = sink->context;
    Output *output = &sink->output;
    if (sink->done.rows < sink->earlier.rows || old_rows_remain(&sink->old_rows))
        return refuse_other_input(sink);
    if (output->kind != OUTPUT_DIRECTORY) {
        buffer_add_bytes(&sink->pending, context->out.data, context->out.length);
        buffer_clear(&context->out);
        if (context->options->given[OPT_TO])
            writer_end(context->options->format, &sink->pending);
    }
    if (!write_pending(sink))
        return false;
    const bool is_spoilt =
        lacks_input || (!sink->has_good_row && sink->done.status == STATUS_ERROR);
    if (output->kind == OUTPUT_FILE && is_spoilt && file_has_content(output->path))
        spare_older_file(sink);
    else if (!output_commit(output, &context->error))
        return false;
    if (output->kind != OUTPUT_STREAM)
        checkpoint_clear(&sink->checkpoint_file);
    sink->saved_rows = 0;
    sink->is_cut_short = false;
    return true;
}

bool sink_close(Sink *sink) {
    Checkpoint unused;
    progress_line_print(&sink->notes);
    const bool is_kept = sink->output.kind != OUTPUT_STREAM &&
                         (sink->is_cut_short || checkpoint_load(&sink->checkpoint_file, &unused));
    if (is_kept)
        output_suspend(&sink->output);
    else
        output_abandon(&sink->output);
    checkpoint_close(&sink->checkpoint_file);
    old_rows_close(&sink->old_rows);
    buffer_free(&sink->pending);
    buffer_free(&sink->notes);
    return is_kept;
}
