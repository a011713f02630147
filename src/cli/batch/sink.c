#include "cli/batch/sink.h"

#include "base/hash.h"
#include "cli/meter.h"

#include <dirent.h>
#include <unistd.h>

enum { FLUSH_BYTES = 1 << 16 };

static bool is_empty_directory(const char *path) {
    DIR *directory = opendir(path);
    int entries = 0;
    while (directory && entries <= 2 && readdir(directory))
        entries++;
    if (directory)
        closedir(directory);
    return entries <= 2;
}

static bool check_spares_inputs(Sink *sink, const char *path) {
    Error *error = &sink->context->error;
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return true;
    if (!sink->knows_inputs && !files_identify(sink->inputs, &sink->input_identities))
        return error_out_of_memory(error);
    sink->knows_inputs = true;
    return !hash_set_has(&sink->input_identities, file_identity(&info)) ||
           error_set(error, "%s is among the inputs, and is not overwritten", path);
}

// A directory under an input is left out of the search, so it must hold nothing but our output.
static bool check_directory(Sink *sink, bool is_resumed) {
    const char *path = sink->output.path;
    if (is_resumed || !files_enclose(sink->inputs.paths, path) || is_empty_directory(path))
        return true;
    return error_set(&sink->context->error,
                     "%s is among the inputs and is not empty; choose another --output", path);
}

static uint64_t hash_settings(const Context *context) {
    uint64_t hash = hash_text(context->options->fingerprint, context->command->name);
    for (int i = 0; i < context->command->job->leading_arguments; i++)
        hash = hash_text(hash, context->options->arguments[i]);
    return hash;
}

static bool has_all_bytes(const Sink *sink, const Checkpoint *checkpoint) {
    // After a power cut a file may be shorter than was written, or end in zeros.
    char last = '\0';
    return checkpoint->bytes == 0 ||
           (pread(sink->output.file.fd, &last, 1, (off_t)checkpoint->bytes - 1) == 1 && last);
}

static bool find_earlier_run(Sink *sink) {
    Context *context = sink->context;
    const Job *job = context->command->job;
    Checkpoint found;
    if (job->serial)
        return true;
    if (checkpoint_load(&sink->checkpoint_file, &found) && has_all_bytes(sink, &found)) {
        sink->earlier = found;
        sink->saved_rows = found.rows;
        sink->size = found.bytes;
        return found.settings == sink->done.settings ||
               error_set(&context->error,
                         "%s was begun with other options; give the same, or drop --resume",
                         sink->output.path);
    }
    if (job->one_json_row && context->options->json && sink->output.kind == OUTPUT_FILE)
        sink->old_rows.file = fopen(sink->output.path, "re");
    return true;
}

static bool prepare_output(Sink *sink) {
    Context *context = sink->context;
    const Options *options = context->options;
    Output *output = &sink->output;
    if (output->kind != OUTPUT_STREAM)
        checkpoint_locate(&sink->checkpoint_file, output, options->shard);
    if (output->kind != OUTPUT_STREAM && options->resume && !find_earlier_run(sink))
        return false;
    if (output->kind == OUTPUT_DIRECTORY && !check_directory(sink, sink->earlier.rows > 0))
        return false;
    if (sink->earlier.rows > 0)
        return output_truncate(output, sink->size, &context->error);

    if (output->kind != OUTPUT_STREAM && checkpoint_remove(&sink->checkpoint_file))
        context_note(context, NULL, "starting %s afresh%s", output->path,
                     options->resume ? "" : "; --resume would have gone on with it");
    if (options->given[OPT_TO] && output->kind != OUTPUT_DIRECTORY)
        writer_begin(options->format, &sink->pending);
    sink->size = sink->pending.length;
    return output_truncate(output, 0, &context->error);
}

// An unfinished output may be an input too.
static bool check_spares_both(Sink *sink, const char *path) {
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

ResumeStatus sink_resume(Sink *sink, Task *task) {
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
    const OldRowStatus status = old_rows_take(&sink->old_rows, &sink->context->options->goal, task);
    if (status == OLD_ROW_NONE)
        return RESUME_TO_DO;
    const bool is_added = status == OLD_ROW_TAKEN ? sink_add(sink, task) : refuse_other_input(sink);
    return is_added ? RESUME_DONE : RESUME_FAILED;
}

static bool save_as_file(Sink *sink, const Task *task) {
    const Options *options = sink->context->options;
    Error *error = &sink->context->error;
    Buffer path = {0};
    Buffer text = {0};
    output_add_file_path(&sink->output, task->item.problem.name, options, &path);
    if (options->given[OPT_TO])
        writer_begin(options->format, &text);
    buffer_add_bytes(&text, task->out.data, task->out.length);
    if (options->given[OPT_TO])
        writer_end(options->format, &text);
    const bool is_saved = path.failed || text.failed
                              ? error_out_of_memory(error)
                              : check_spares_inputs(sink, path.data) &&
                                    file_save(path.data, text.data, text.length, error);
    buffer_free(&path);
    buffer_free(&text);
    return is_saved;
}

bool sink_add(Sink *sink, const Task *task) {
    sink->is_cut_short |= task->is_cut_short;
    sink->has_good_row |= task->status != STATUS_ERROR;
    // On a terminal a note should stand by its row.
    if (task->notes.length > 0 && sink->pending.length > 0 && meter_is_visible() &&
        !sink_flush(sink))
        return false;
    buffer_add_bytes(&sink->notes, task->notes.data, task->notes.length);
    if (sink->output.kind != OUTPUT_DIRECTORY) {
        buffer_add_bytes(&sink->pending, task->out.data, task->out.length);
        sink->size += task->out.length;
    } else if (task->out.length > 0 && task->status != STATUS_ERROR && !task->is_cut_short &&
               !save_as_file(sink, task)) {
        return false;
    }
    if (sink->output.kind != OUTPUT_STREAM && !sink->is_cut_short) {
        checkpoint_count(&sink->done, &task->item.problem);
        sink->done.bytes = sink->size;
        sink->done.status = status_worse(sink->done.status, task->status);
    }
    return sink->pending.length + sink->notes.length < FLUSH_BYTES || sink_flush(sink);
}

static bool write_pending(Sink *sink) {
    Error *error = &sink->context->error;
    meter_print(&sink->notes);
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

bool sink_finish(Sink *sink) {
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
    if (output->kind == OUTPUT_FILE && !sink->has_good_row && sink->done.status == STATUS_ERROR &&
        access(output->path, F_OK) == 0) {
        context_note(context, NULL, "nothing could be read, so %s is left as it was", output->path);
        output_abandon(output);
    } else if (!output_commit(output, &context->error)) {
        return false;
    }
    if (output->kind != OUTPUT_STREAM)
        checkpoint_remove(&sink->checkpoint_file);
    sink->saved_rows = 0;
    sink->is_cut_short = false;
    return true;
}

bool sink_close(Sink *sink) {
    Checkpoint unused;
    meter_print(&sink->notes);
    const bool is_kept = sink->output.kind != OUTPUT_STREAM &&
                         (sink->is_cut_short || checkpoint_load(&sink->checkpoint_file, &unused));
    if (is_kept)
        output_suspend(&sink->output);
    else
        output_abandon(&sink->output);
    checkpoint_close(&sink->checkpoint_file);
    old_rows_close(&sink->old_rows);
    hash_set_free(&sink->input_identities);
    buffer_free(&sink->pending);
    buffer_free(&sink->notes);
    return is_kept;
}
