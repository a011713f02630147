#include "cli/repl/repl.h"

#include "cli/interrupt.h"
#include "cli/progress_line.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/commands/load.h"
#include "cli/repl/commands/rescue.h"
#include "cli/repl/commands/settings.h"
#include "cli/repl/complete.h"
#include "cli/repl/dispatch.h"
#include "cli/repl/paste.h"
#include "cli/usi/usi.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "terminal/color.h"

#include <signal.h>
#include <stdlib.h>

static void report(Session *session, long line_number) {
    Context *context = &session->context;
    session->failed = true;
    if (session->interactive)
        buffer_add(&context->notes, _("error: "));
    else
        buffer_printf(&context->notes, _("tsume: line %ld: "), line_number);
    text_add_one_line(&context->notes, context->error.message, strlen(context->error.message));
    buffer_add_char(&context->notes, '\n');
}

static Status press_enter(Session *session) {
    const Document *document = &session->document;
    if (!session->interactive || editor_line_was_pasted(session->editor))
        return STATUS_OK;
    if (session->mode)
        return session->mode->on_enter ? session->mode->on_enter(session) : STATUS_OK;
    if (document_next(document, document->cursor.node) == NO_NODE &&
        document->cursor.node == ROOT_NODE)
        return STATUS_OK;
    return dispatch_command(session, dispatch_find("next"), "next");
}

static Status run_line(Session *session, const char *line) {
    if (!*line)
        return press_enter(session);
    if (*line == '#')
        return STATUS_OK;
    const bool is_sfen = line_is_sfen(line);
    const Command *command = line_command(line);
    const bool is_moves = !is_sfen && !command && line_is_moves(session, line);
    if (!is_sfen && !command && !is_moves && paste_may_begin(session, line)) {
        session->line = _("a paste");
        return paste_read(session, line);
    }
    editor_remember(session->editor, line);
    if (is_sfen)
        return paste_read(session, line);
    session->has_orders = true;
    if (command)
        return dispatch_command(session, command, line);
    return is_moves ? dispatch_moves(session, line) : dispatch_refuse(session, line);
}

// Works on a copy, since a command may read further lines.
static Status run_input(Session *session, const char *input) {
    text_take(&input, "\xEF\xBB\xBF");
    input = text_skip_blanks(input);
    char *line = strndup(input, text_trimmed_length(input, strlen(input)));
    if (!line)
        return status_of(error_out_of_memory(&session->context.error));
    session->line = line;
    session->line_is_journaled = false;
    const Status status = run_line(session, line);
    session->line = session->argument_text = "";
    free(line);
    return status;
}

// Ctrl-C on a terminal ends only the command. Any other signal ends the session.
static bool survives_signal(Session *session) {
    if (!interrupt_requested())
        return true;
    if (!session->interactive || interrupt_signal() != SIGINT)
        return false;
    interrupt_clear();
    progress_line_show(""); // over the ^C
    editor_discard_input(session->editor);
    session->holds_line = false;
    return true;
}

// Ctrl-D is `quit`; after a second one, or a hang-up, there is nobody left to ask.
static void meet_end_of_input(Session *session, bool is_repeated) {
    session->quitting = !session->interactive || is_repeated || interrupt_requested() ||
                        session->output_failed || !document_is_unsaved(&session->document);
    if (!session->quitting)
        buffer_add(&session->context.notes,
                   _("Your edits are not saved: `save FILE`, or Ctrl-D again to quit.\n"));
}

// `tsume < diagram.txt` asks nothing, and can only mean the question that a problem poses.
static void answer_bare_positions(Session *session) {
    if (session->interactive || session->has_orders || session->failed || session->mode ||
        session->pasted_problems == 0 || interrupt_requested())
        return;
    if (session->pasted_problems > 1)
        context_note(&session->context, NULL, "this is one of %ld problems; `tsume solve` does all",
                     session->pasted_problems);
    if (run_input(session, "show") == STATUS_ERROR || run_input(session, "solve") == STATUS_ERROR)
        report(session, editor_line_number(session->editor));
}

// True if the input turns out to be a GUI's.
static bool converse(Session *session) {
    LineStatus previous = LINE_READ;
    while (!session->quitting && survives_signal(session)) {
        char prompt[48];
        snprintf(prompt, sizeof prompt, "%s> ", session->mode ? session->mode->name : "tsume");
        char *line = NULL;
        const LineStatus status = session_read(session, prompt, &line);
        const long number = editor_line_number(session->editor);
        if (status == LINE_READ && number == 1 && strcmp(line, "usi") == 0)
            return true;
        if (status == LINE_END)
            meet_end_of_input(session, previous == LINE_END);
        else if (status == LINE_REFUSED ||
                 (status == LINE_READ && run_input(session, line) == STATUS_ERROR))
            report(session, number);
        previous = status;
    }
    answer_bare_positions(session);
    return false;
}

// What describes only the first input is not carried over to later ones.
static Options lasting_options(const Options *given) {
    Options options = *given;
    static char *NO_ARGUMENTS[] = {NULL};
    options.arguments = NO_ARGUMENTS;
    options.argument_count = options.sfen_count = options.ply = 0;
    options.mirror = options.swap_colours = options.given[OPT_PLY] = false;
    options.read.encoding = options.handicap = NULL;
    options.read.has_turn &= given->argument_count + given->sfen_count == 0;
    options.given[OPT_LEVEL] = options.given[OPT_COMPUTER] = false;
    settings_harmonize(&options);
    return options;
}

static bool session_open(Session *session, const Context *launch) {
    const ReadOptions *read = &launch->options->read;
    Error *error = &session->context.error;
    session->context = program_context(launch->options);
    session->context.command = launch->command;
    session->context.output = launch->output;
    session->context.session = session;
    session->context.is_interactive = true;
    session->launch_options = session->settings = lasting_options(launch->options);
    session->line = session->argument_text = "";
    session->colored = terminal_wants_color(stdout);
    session->editor =
        editor_open((EditorOptions){"tsume", "history", complete_line, session}, error);
    if (!session->editor)
        return false;
    session->interactive = editor_is_interactive(session->editor);
    // A file may be of another game than shogi, with settings that only that game takes.
    const Rules *rules =
        rules_with(read->game ? read->game->id : GAME_SHOGI, read->settings, error);
    if (!rules && launch->options->argument_count + launch->options->sfen_count == 0)
        return false;
    const Position start = position_start(rules ? rules : rules_of(GAME_SHOGI));
    return session_replace_position(session, &start);
}

Status repl_run_with(Context *context, Status (*first)(Context *context)) {
    Session session = {0};
    Status status = STATUS_ERROR;
    bool is_gui = false;
    if (session_open(&session, context) && first(&session.context) != STATUS_ERROR) {
        journal_free(&session.journal);
        session.context.options = &session.settings;
        is_gui = converse(&session);
        status = interrupt_requested() ? STATUS_UNKNOWN : STATUS_OK;
        if (session.interactive)
            rescue_unsaved(&session);
        else if (session.failed)
            status = STATUS_ERROR;
        context->error = (Error){0};
    } else {
        context->error = session.context.error;
    }
    if (!context_flush(&session.context) || session.output_failed) {
        context->error = session.context.error;
        status = STATUS_ERROR;
    }
    session_free(&session);
    return is_gui ? usi_serve(context, "usi") : status;
}

static Status greet(Context *context) {
    Session *session = context->session;
    const Options *options = context->options;
    if (session->interactive)
        buffer_printf(&context->out,
                      _("tsume %s. Paste a diagram, `load` a file, or `practice`; `help` lists the "
                        "commands.\n"),
                      PACKAGE_VERSION);
    if (options->argument_count + options->sfen_count == 0)
        return STATUS_OK;
    if (!load_files(session, options->arguments)) {
        buffer_clear(&context->out);
        return STATUS_ERROR;
    }
    load_show(session);
    return STATUS_OK;
}

Status repl_run(Context *context) {
    const Options *options = context->options;
    if (options->argument_count + options->sfen_count == 0 &&
        !options_refuse(options, OPTIONS(OPT_PLY, OPT_MIRROR, OPT_SWAP_COLOURS, OPT_ENCODING),
                        N_("needs a FILE or --sfen to act on"), &context->error))
        return STATUS_ERROR;
    return repl_run_with(context, greet);
}
