// Help, made from the tables of commands and options.

#include "cli/args/usage.h"
#include "cli/commands/handlers.h"
#include "format/text/text.h"

enum { COMMAND_COLUMN = 26, OPTION_COLUMN = 26 };

// Starts the second column, on a new line if the first ran into it.
static void add_summary(Buffer *out, size_t line_start, int column, const char *summary) {
    int width = out->failed ? 0 : text_width(buffer_text(out) + line_start);
    if (width + 2 > column) {
        buffer_add_char(out, '\n');
        width = 0;
    }
    buffer_printf(out, "%*s%s\n", column - width, "", summary);
}

static void add_usage(const Command *command, CommandPlace place, Buffer *out) {
    const char *input = place == IN_REPL ? strstr(command->usage, "INPUT") : NULL;
    const size_t length = text_trimmed_length(
        command->usage, input ? (size_t)(input - command->usage) : strlen(command->usage));
    buffer_printf(out, "%s%s%.*s", command->name, length ? " " : "", (int)length, command->usage);
}

static void add_overview(CommandPlace place, Buffer *out) {
    if (place == IN_SHELL)
        buffer_add(out, _("tsume solves shogi mate problems (詰将棋).\n\n"
                          "Usage: tsume COMMAND [ARGUMENT...] [OPTION...]\n"
                          "       tsume [FILE]       the REPL\n\n"));
    else
        buffer_add(
            out,
            _("Type a move (５二金, 52金打, G*5b), or paste a diagram, a record or an SFEN.\n\n"
              "Asking\n"));
    for (const Command *command = COMMANDS; command->name; command++) {
        if (!(command->place & place))
            continue;
        if (place == IN_REPL && command->heading)
            buffer_printf(out, "\n%s\n", _(command->heading));
        const size_t start = out->length;
        buffer_add(out, "  ");
        add_usage(command, place, out);
        add_summary(out, start, COMMAND_COLUMN, _(command->summary));
    }
    if (place == IN_SHELL)
        buffer_add(
            out, _("\nAn INPUT is a file, a directory, - or nothing for standard input, or --sfen "
                   "TEXT.\nExit status: 0 all well, 1 a negative answer, 2 bad usage or input, 3 "
                   "unknown.\n--lang ja gives Japanese (日本語), and --lang en English."));
    buffer_printf(out, _("\n`%shelp COMMAND` gives a command's options and an example.\n"),
                  place == IN_SHELL ? "tsume " : "");
}

static void add_option(OptionId id, Buffer *out) {
    const size_t start = out->length;
    buffer_printf(out, "  --%s", option_name(id));
    if (option_value(id))
        buffer_printf(out, " %s", option_value(id));
    add_summary(out, start, OPTION_COLUMN, option_summary(id));
}

void help_add_command(const Command *command, CommandPlace place, Buffer *out) {
    const char *program = place == IN_SHELL ? "tsume " : "";
    buffer_printf(out, _("Usage: %s"), program);
    add_usage(command, place, out);
    buffer_printf(out, "\n  %s\n", _(command->summary));
    const char *heading = _("\nOptions:\n");
    for (const OptionId *id = command_options(command); id && *id; id++) {
        if (!command_takes(command, *id, place))
            continue;
        buffer_add(out, heading);
        heading = "";
        add_option(*id, out);
    }
    if (place == IN_SHELL) {
        buffer_add(out, heading);
        add_option(OPT_LANG, out);
    }
    buffer_printf(out, _("\nExample:\n  %s%s\n"), program,
                  place == IN_REPL && command->repl_example ? command->repl_example
                                                            : _(command->example));
}

Status help_run(Context *context) {
    const CommandPlace place = context->session ? IN_REPL : IN_SHELL;
    if (context->options->argument_count == 0) {
        add_overview(place, &context->out);
        return STATUS_OK;
    }
    const Command *command = command_find(context->options->arguments[0], place, &context->error);
    if (!command)
        return STATUS_ERROR;
    help_add_command(command, place, &context->out);
    return STATUS_OK;
}

Status version_run(Context *context) {
    buffer_add(&context->out, "tsume " PACKAGE_VERSION "\n");
    return STATUS_OK;
}
