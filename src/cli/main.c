#include "base/numbered_file.h"
#include "cli/args/usage.h"
#include "cli/batch/batch.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress_line.h"
#include "cli/usi/usi.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

// What a stopped `compose` left cannot be resumed, nor made again without its seed.
static bool open_afresh(Context *context, Output *output, const char *path) {
    Error *error = &context->error;
    if (!output_open(output, path, error))
        return false;
    if (output->kind != OUTPUT_FILE || !file_has_content(output->file.temporary))
        return true;
    Buffer aside = {0};
    buffer_printf(&aside, "%s.old" PART_SUFFIX, output->file.path);
    const int number = aside.failed ? error_out_of_memory(error)
                                    : numbered_file_move(output->file.temporary, aside.data, error);
    if (number > 0)
        CONTEXT_NOTE_NUMBERED(context, N_("what a stopped run left is now in %s"), aside.data,
                              number);
    buffer_free(&aside);
    output_suspend(output);
    return number > 0 && output_open(output, path, error);
}

// With --output, the results of a command that is no batch go to one file.
static Status run_whole(Context *context) {
    const char *path = context->options->output;
    if (path && output_names_directory(path))
        return context_fail(context, "%s writes one file, and %s is a directory",
                            context->command->name, path);
    Output *output = context->output;
    if (!open_afresh(context, output, path))
        return STATUS_ERROR;
    const Status status = command_run(context);
    const bool is_whole = status != STATUS_ERROR && context_flush(context);
    if (is_whole && interrupt_signal() && output->kind == OUTPUT_FILE) {
        context_note(context, NULL, "stopped; what was done is in %s%s", path, PART_SUFFIX);
        output_suspend(output);
        return STATUS_UNKNOWN;
    }
    if (is_whole && status != STATUS_OK && output->kind == OUTPUT_FILE &&
        !file_has_content(output->file.temporary) && file_has_content(path)) {
        context_note(context, NULL, "nothing was made, so %s is left as it was", path);
        output_abandon(output);
        return status;
    }
    if (is_whole && output_commit(output, &context->error))
        return status;
    output_abandon(output);
    *output = (Output){.file.fd = -1, .is_gone = output->is_gone};
    return STATUS_ERROR;
}

// Plain `tsume`, with options or a file but no command.
static bool starts_repl(const char *word) {
    return !word || (!command_find(word, IN_SHELL, NULL) &&
                     (*word == '-' || strpbrk(word, "./") || access(word, F_OK) == 0));
}

// Leaves as the one argument of `help` the first word that names a command, if any does.
static void keep_only_topic(char **words, bool has_topic) {
    char **topic = words;
    while (*topic && !command_find(*topic, IN_SHELL, NULL))
        topic++;
    words[0] = has_topic ? *topic : NULL;
    words[1] = NULL;
}

// Returns false after bad usage.
static bool read_command_line(Context *context, Options *options, char **words) {
    language_use(options->language);
    if (!usage_take_language(words, options, &context->error))
        return false;
    language_use(options->language);
    const char *name = usage_overriding_command(words);
    if (name)
        keep_only_topic(words, strcmp(name, "help") == 0);
    else if (!words[0] && !isatty(STDIN_FILENO) && usi_is_greeted())
        name = "usi";
    else
        name = starts_repl(words[0]) ? "repl" : *words++;
    const Command *command = command_find(name, IN_SHELL, &context->error);
    if (!command)
        return false;
    command_choose(command, context);
    return usage_read(command, IN_SHELL, words, options, &context->error);
}

static Status run(Context *context, Options *options, char **words) {
    Status status = STATUS_ERROR;
    if (read_command_line(context, options, words)) {
        if (!context->command->handles_signals)
            interrupt_catch();
        if (command_takes_problems(context->command))
            return batch_run(context);
        status = run_whole(context);
    }
    if (status == STATUS_ERROR && *context->error.message && !context->output->is_gone)
        context_note_error(context, NULL);
    return status;
}

int main(int argc, char **argv) {
    // A file size limit then fails the write, as a full disk does.
    signal(SIGXFSZ, SIG_IGN);
    Options options = {.language = language_of_environment()};
    Output output = output_standard();
    Context context = program_context(&options);
    context.output = &output;
    Status status = run(&context, &options, argv + (argc > 0));
    if (!context_flush(&context) && !output.is_gone) {
        context_note_error(&context, NULL);
        progress_line_print(&context.notes);
        status = STATUS_ERROR;
    }
    progress_line_erase();
    context_free(&context);
    return (int)status;
}
