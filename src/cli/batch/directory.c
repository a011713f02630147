#include "cli/batch/directory.h"

#include "base/numbered_file.h"
#include "cli/batch/old_rows.h"
#include "report/solve/solve_report.h"

#include <dirent.h>
#include <string.h>

typedef struct {
    const Context *context;
    const BatchTask *task;
    Buffer text;
} FileContent;

// An unknown verdict goes on to say how long it took, which no two runs agree on.
static size_t comparable_length(const FileContent *result) {
    const char *text = buffer_text(&result->text);
    const char *timing =
        result->task->status == STATUS_UNKNOWN ? solve_report_find_timing(text) : NULL;
    return timing && !result->context->options->given[OPT_TO] ? (size_t)(timing - text)
                                                              : result->text.length;
}

static bool holds_result(FILE *file, const void *argument) {
    const FileContent *result = argument;
    const Context *context = result->context;
    if (context->options->json && context->operation->one_json_row)
        return old_row_matches(file, context, result->task);
    const size_t length = comparable_length(result);
    for (size_t i = 0; i < length; i++)
        if (getc(file) != (unsigned char)result->text.data[i])
            return false;
    return length < result->text.length || getc(file) == EOF;
}

static bool save(const char *path, const Buffer *text, Error *error) {
    AtomicFile file;
    if (!numbered_file_open(&file, path, error))
        return false;
    if (atomic_file_write(&file, text->data, text->length, error))
        return numbered_file_commit(&file, error) > 0;
    atomic_file_abandon(&file);
    return false;
}

bool directory_add(const char *directory, const BatchTask *task, Context *context) {
    const Options *options = context->options;
    const char *extension = options->json ? "json" : "txt";
    FileContent result = {context, task};
    if (options->given[OPT_TO]) {
        extension = format_extension(options->format);
        writer_begin(options->format, &result.text);
    }
    buffer_add_bytes(&result.text, task->out.data, task->out.length);
    if (options->given[OPT_TO])
        writer_end(options->format, &result.text);
    Buffer path = {0};
    path_add_entry(&path, directory, task->item.problem.name, extension);
    const bool is_saved =
        path.failed || result.text.failed
            ? error_out_of_memory(&context->error)
            : (options->resume && numbered_file_find(path.data, holds_result, &result)) ||
                  save(path.data, &result.text, &context->error);
    buffer_free(&path);
    buffer_free(&result.text);
    return is_saved;
}

bool directory_is_empty(const char *path) {
    DIR *directory = opendir(path);
    if (!directory)
        return true;
    const struct dirent *entry = readdir(directory);
    while (entry && entry->d_name[0] == '.')
        entry = readdir(directory);
    const bool is_empty = !entry;
    closedir(directory);
    return is_empty;
}
