// Walking through the record on the board, and through what was done to it.

#include "base/clock.h"
#include "cli/interrupt.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "report/request/option_values.h"
#include "rules/movegen.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>

enum { LINE_COLUMNS = 78, NAP_MILLISECONDS = 50 };

// The command's one argument, or `*number` as it is if there is none.
static bool take_number(Context *context, int least, int *number) {
    const Options *options = context->options;
    uint64_t value = (uint64_t)*number;
    const bool read = options->argument_count == 0 ||
                      number_parse(context->command->name, options->arguments[0], (uint64_t)least,
                                   MAX_NUMBER, &value, &context->error);
    *number = (int)value;
    return read;
}

static Status go_and_show(Session *session, NodeId node, ChangeKind kind) {
    if (!session_go(session, node, kind))
        return STATUS_ERROR;
    view_board(session);
    return STATUS_OK;
}

static Status say_line_has_ended(Session *session) {
    const bool has_moves = session_node(session)->ply > 0;
    buffer_add(&session->context.out,
               has_moves ? _("This is the end of the line.\n")
                         : _("There are no moves to step through; `solve` finds some.\n"));
    return STATUS_NEGATIVE;
}

static Status step(Context *context, int direction) {
    Session *session = context->session;
    int count = 1;
    if (!take_number(context, 1, &count))
        return STATUS_ERROR;
    const NodeId node =
        document_node_at(&session->document, session_node(session)->ply + direction * count);
    if (node != session->document.cursor.node)
        return go_and_show(session, node, count == 1 ? CHANGE_STEPS : CHANGE_JUMP);
    if (direction > 0)
        return say_line_has_ended(session);
    buffer_add(&context->out, _("This is the start.\n"));
    return STATUS_NEGATIVE;
}

Status next_run(Context *context) {
    return step(context, 1);
}

Status back_run(Context *context) {
    return step(context, -1);
}

Status first_run(Context *context) {
    return go_and_show(context->session, ROOT_NODE, CHANGE_JUMP);
}

Status last_run(Context *context) {
    Session *session = context->session;
    return go_and_show(session, document_node_at(&session->document, INT_MAX), CHANGE_JUMP);
}

Status goto_run(Context *context) {
    Session *session = context->session;
    int ply = 0;
    if (!take_number(context, 0, &ply))
        return STATUS_ERROR;
    const NodeId node = document_node_at(&session->document, ply);
    const int reached = session->document.record.nodes[node].ply;
    if (reached < ply)
        return context_fail(context,
                            reached == 1 ? N_("the line has only %d ply")
                                         : N_("the line has only %d plies"),
                            reached);
    return go_and_show(session, node, CHANGE_JUMP);
}

// False if a key or Ctrl-C came first.
static bool pause_for(Session *session, double seconds) {
    const double end = clock_seconds() + seconds;
    do {
        const int nap = (int)MAX(0, MIN(1000 * (end - clock_seconds()) + 1, NAP_MILLISECONDS));
        if (editor_has_more(session->editor, nap)) {
            editor_discard_input(session->editor);
            return false;
        }
        if (!session->interactive && seconds > 0)
            poll(NULL, 0, nap);
    } while (!interrupt_requested() && clock_seconds() < end);
    return !interrupt_requested();
}

Status autoplay_run(Context *context) {
    Session *session = context->session;
    const Document *document = &session->document;
    Options pace = {.seconds = session->interactive ? 1 : 0};
    const char *given = context->options->arguments[0];
    if (given && strcmp(given, "0") == 0)
        pace.seconds = 0;
    else if (given && !option_set(&pace, OPT_TIME, given, &context->error))
        return context_fail(context, "autoplay takes the seconds for each move, such as 0.5");
    if (document_next(document, document->cursor.node) == NO_NODE)
        return say_line_has_ended(session);
    for (;;) {
        if (go_and_show(session, document_next(document, document->cursor.node), CHANGE_STEPS) !=
            STATUS_OK)
            return STATUS_ERROR;
        if (document_next(document, document->cursor.node) == NO_NODE)
            return STATUS_OK;
        if (!context_flush(context))
            return STATUS_ERROR;
        if (!pause_for(session, pace.seconds)) {
            buffer_add(&context->out, _("Stopped.\n"));
            return STATUS_OK;
        }
    }
}

static bool has_siblings(const Record *record, NodeId node) {
    return record->nodes[record->nodes[record->nodes[node].parent].child].sibling != NO_NODE;
}

Status line_run(Context *context) {
    Session *session = context->session;
    const Record *record = &session->document.record;
    const NodeId end = document_node_at(&session->document, INT_MAX);
    const int plies = record->nodes[end].ply;
    if (plies == 0)
        return say_line_has_ended(session);
    NodeId *nodes = calloc((size_t)plies + 1, sizeof *nodes);
    if (!nodes)
        return status_of(error_out_of_memory(&context->error));
    for (NodeId node = end; node != NO_NODE; node = record->nodes[node].parent)
        nodes[record->nodes[node].ply] = node;
    Position pos = record->start;
    int column = 0;
    for (int ply = 1; ply <= plies; ply++) {
        const Move move = record->nodes[nodes[ply]].move;
        const Move previous = record->nodes[nodes[ply - 1]].move;
        const bool is_shown = nodes[ply] == session->document.cursor.node;
        char entry[96];
        snprintf(entry, sizeof entry, "%s%d.%s%s%s", is_shown ? "[" : "", ply,
                 move_text(&pos, move, previous, context->options->notation).text,
                 has_siblings(record, nodes[ply]) ? "(+)" : "", is_shown ? "]" : "");
        const int width = text_width(entry);
        const bool wraps = column + 1 + width > LINE_COLUMNS;
        if (ply > 1)
            buffer_add_char(&context->out, wraps ? '\n' : ' ');
        column = wraps ? width : column + 1 + width;
        buffer_add(&context->out, entry);
        position_play(&pos, move);
    }
    free(nodes);
    buffer_add_char(&context->out, '\n');
    return STATUS_OK;
}

static void list_variation(Session *session, int number, NodeId head) {
    enum { SHOWN = 7 };
    const Record *record = &session->document.record;
    Move moves[SHOWN];
    int count = 0;
    for (NodeId node = head; node != NO_NODE; node = record_next(record, node), count++)
        if (count < SHOWN)
            moves[count] = record->nodes[node].move;
    buffer_printf(&session->context.out, "%2d  ", number);
    line_excerpt(&session->pos, session_last_move(session), moves, count, SHOWN,
                 session->context.options->notation, &session->context.out);
    buffer_printf(&session->context.out, n_(" (%d ply)\n", " (%d plies)\n", count), count);
}

Status var_run(Context *context) {
    Session *session = context->session;
    NodeId choices[MAX_VARIATIONS];
    const int count = document_choices(&session->document, session->document.cursor.node, choices,
                                       COUNT_OF(choices));
    int number = 0;
    if (!take_number(context, 1, &number))
        return STATUS_ERROR;
    if (number > count)
        return context_fail(context, "there is no variation %d here; `var` lists them", number);
    if (number > 0)
        return go_and_show(session, choices[number - 1], CHANGE_JUMP);
    for (int i = 0; i < count; i++)
        list_variation(session, i + 1, choices[i]);
    return count > 0 ? STATUS_OK : say_line_has_ended(session);
}

Status out_run(Context *context) {
    Session *session = context->session;
    Document *document = &session->document;
    NodeId head = document_variation_head(document, document->cursor.node);
    if (head == NO_NODE) // the cursor may have stepped back from the variation that it follows
        head = document_variation_head(document, document->cursor.tip);
    if (head == NO_NODE) {
        buffer_add(&context->out, _("This is the main line.\n"));
        return STATUS_NEGATIVE;
    }
    if (!session_go(session, document->record.nodes[head].parent, CHANGE_JUMP))
        return STATUS_ERROR;
    document->cursor.tip = document->cursor.node;
    view_board(session);
    return STATUS_OK;
}

static Status travel(Context *context, const Change *(*once)(Journal *, Document *),
                     const char *done, const char *nothing) {
    Session *session = context->session;
    int count = 1;
    if (!take_number(context, 1, &count))
        return STATUS_ERROR;
    const long serial = session->document.serial;
    int made = 0;
    for (const Change *change;
         made < count && (change = once(&session->journal, &session->document)); made++)
        if (session->interactive)
            buffer_printf(&context->out, "%s%s%s\n", done, _(": "), change->label.text);
    if (made == 0)
        return context_fail(context, "%s", nothing);
    if (session->document.serial != session->mode_serial)
        session_leave_mode(session);
    if (!session_refresh(session))
        return STATUS_ERROR;
    if (session->interactive && session->document.serial != serial)
        view_title(session);
    view_change(session);
    return STATUS_OK;
}

Status undo_run(Context *context) {
    return travel(context, journal_undo, _("Undone"), _("there is nothing to undo"));
}

Status redo_run(Context *context) {
    return travel(context, journal_redo, _("Redone"), _("there is nothing to redo"));
}

Status stop_run(Context *context) {
    if (!context->session->mode)
        return context_fail(context, "there is no practice or game to stop");
    session_leave_mode(context->session);
    return STATUS_OK;
}
