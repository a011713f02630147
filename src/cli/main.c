#include "cli/batch/batch.h"
#include "cli/interrupt.h"
#include "cli/json_arena.h"
#include "cli/meter.h"
#include "cli/output.h"
#include "cli/usi/usi.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

// With --output, the results of a command that is no batch go to one file.
static Status run_whole(Context *context) {
    const char *path = context->options->output;
    if (path && output_names_directory(path))
        return context_fail(context, "%s writes one file, and %s is a directory",
                            context->command->name, path);
    Output *output = context->output;
    if (!output_open(output, path, &context->error))
        return STATUS_ERROR;
    Status status = STATUS_ERROR;
    if (output_truncate(output, 0, &context->error))
        status = context->command->run(context);
    const bool is_whole = status != STATUS_ERROR && context_flush(context);
    if (is_whole && interrupt_signal() && output->kind == OUTPUT_FILE) {
        context_note(context, NULL, "stopped; what was done is in %s" PART_SUFFIX, path);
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

// Returns false after bad usage.
static bool read_command_line(Context *context, Options *options, char **words) {
    const char *name = words[0];
    if (!name && !isatty(STDIN_FILENO) && usi_is_greeted())
        name = "usi";
    else if (name && (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0))
        name = "help";
    else if (name && strcmp(name, "--version") == 0)
        name = "version";
    const bool is_implied = starts_repl(name);
    const Command *command = command_find(is_implied ? "repl" : name, IN_SHELL, &context->error);
    words += words[0] && !is_implied;
    context->command = command;
    if (!command || !options_parse(options, command->options, words, &context->error))
        return false;
    if (options->argument_count > 0 && !*command->usage)
        return error_set(&context->error, "%s takes no arguments", command->name);
    return true;
}

static Status run(Context *context, Options *options, char **words) {
    Status status = STATUS_ERROR;
    if (read_command_line(context, options, words)) {
        if (options->given[OPT_HELP]) {
            help_add_command(context->command, IN_SHELL, &context->out);
            return STATUS_OK;
        }
        if (!context->command->handles_signals)
            interrupt_catch();
        if (context->command->job)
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
    json_arena_install();
    Options options = {0};
    Output output = output_standard();
    Context context = {.options = &options, .output = &output};
    Status status = run(&context, &options, argv + (argc > 0));
    if (!context_flush(&context) && !output.is_gone) {
        context_note_error(&context, NULL);
        meter_print(&context.notes);
        status = STATUS_ERROR;
    }
    meter_erase();
    context_free(&context);
    return (int)status;
}
