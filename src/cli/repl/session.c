#include "cli/repl/session.h"

#include "cli/progress_line.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>
#include <strings.h>

static bool out_of_memory(Session *session) {
    return error_out_of_memory(&session->context.error);
}

bool session_check_legal(Session *session) {
    Error reason;
    return position_validate(&session->pos, &reason) ||
           ERROR_SET_TERMS(&session->context.error, "%s; change the board or the `turn` first",
                           error_text(&reason));
}

bool session_problem(Session *session, Problem *problem) {
    const Options *options = session->context.options;
    *problem = problem_at(&session->document.record, session->document.cursor.node, options);
    if (!options->read.has_attacker)
        problem->attacker = session->attacker;
    return session_check_legal(session);
}

bool session_begin_search(Session *session, BoardSearch *search, double patience) {
    Problem problem;
    return session_problem(session, &problem) &&
           board_search_begin(search, &session->context, &problem, session_last_move(session),
                              patience);
}

static Status run_on(Context *context, const Problem *problem) {
    const Operation *operation = context->operation;
    const Options *options = context->options;
    if (!operation_begin(context))
        return STATUS_ERROR;
    if (options->given[OPT_TO])
        writer_begin(options->format, &context->out);
    Status status = operation->each(context, problem);
    if (operation->end)
        status = status_worse(status, operation->end(context));
    if (options->given[OPT_TO])
        writer_end(options->format, &context->out);
    if (status == STATUS_ERROR)
        buffer_clear(&context->out);
    context_note_dropped(context);
    return status;
}

Status session_run_operation(Session *session) {
    Context *context = &session->context;
    if (context->options->argument_count > context->operation->leading_arguments)
        return context_fail(context, "%s works on the board; `load` puts a file there",
                            context->command->name);
    Problem problem;
    return session_problem(session, &problem) ? run_on(context, &problem) : STATUS_ERROR;
}

bool session_begin_change(Session *session, ChangeKind kind) {
    if (session->line_is_journaled)
        return true;
    const char *label = kind == CHANGE_STEPS ? _("stepping") : session->line;
    if (!journal_note(&session->journal, &session->document, kind, label))
        return out_of_memory(session);
    session->line_is_journaled = kind >= CHANGE_RECORD;
    return true;
}

bool session_refresh(Session *session) {
    const Record *record = &session->document.record;
    const int plies = session_node(session)->ply;
    if (record->failed || !ARRAY_RESERVE(session->path, session->path_capacity, plies))
        return out_of_memory(session);
    for (const RecordNode *node = session_node(session); node->ply > 0;
         node = &record->nodes[node->parent])
        session->path[node->ply - 1] = node->move;
    Position *pos = &session->pos;
    *pos = record->start;
    session->attacker = position_default_attacker(pos);
    // The attack stays with a side for as long as it checks, even through a counter-check.
    for (int ply = 0; ply < plies; ply++) {
        position_play(pos, session->path[ply]);
        if (pos->turn != session->attacker && !position_in_check(pos))
            session->attacker = pos->turn;
    }
    if (pos->king[opponent(session->attacker)] == NO_SQUARE &&
        pos->king[session->attacker] != NO_SQUARE)
        session->attacker = opponent(session->attacker);
    return true;
}

bool session_replace(Session *session, const Record *record, Collection *collection, int index) {
    Document document = {
        .given_nodes = record->node_count, .serial = ++session->serials, .index = index};
    const bool is_first = session->document.serial == 0;
    if (!record_copy(&document.record, record) ||
        (!is_first && !session_begin_change(session, CHANGE_REPLACEMENT))) {
        record_free(&document.record);
        return out_of_memory(session);
    }
    if (document_is_unsaved(&session->document) && session->interactive)
        context_note(&session->context, NULL, "your edits were not saved; `undo` returns to them");
    const Color attacker = position_default_attacker(&record->start);
    document.rest_holder = opponent(attacker);
    document.has_rest =
        record->start.king[attacker] == NO_SQUARE && !position_unused(&record->start);
    document.collection = collection_hold(collection);
    session_leave_mode(session);
    document_free(&session->document);
    session->document = document;
    return session_refresh(session);
}

bool session_replace_position(Session *session, const Position *pos) {
    Record record = {0};
    const bool replaced = record_reset(&record, pos) ? session_replace(session, &record, NULL, 0)
                                                     : out_of_memory(session);
    record_free(&record);
    return replaced;
}

bool session_play(Session *session, Move move) {
    Document *document = &session->document;
    if (session_node(session)->ply >= MAX_RECORD_PLIES)
        return error_set(&session->context.error, "a line holds at most %d plies",
                         MAX_RECORD_PLIES);
    if (!session_begin_change(session, CHANGE_RECORD))
        return false;
    const int known = document->record.node_count;
    const NodeId node = record_add_move(&document->record, document->cursor.node, move);
    if (node == NO_NODE)
        return out_of_memory(session);
    document->typed_moves += node >= known && !(session->mode && session->mode->is_quiz);
    document_go(document, node);
    return session_refresh(session);
}

bool session_go(Session *session, NodeId node, ChangeKind kind) {
    if (node != session->document.cursor.node && !session_begin_change(session, kind))
        return false;
    document_go(&session->document, node);
    return session_refresh(session);
}

void session_enter_mode(Session *session, const Mode *mode, void *state) {
    session_leave_mode(session);
    session->mode = mode;
    session->mode_state = state;
    session->mode_serial = session->document.serial;
}

void session_leave_mode(Session *session) {
    if (session->mode && session->mode->on_end)
        session->mode->on_end(session);
    session->mode = NULL;
    session->mode_state = NULL;
}

LineStatus session_read(Session *session, const char *prompt, char **line) {
    progress_line_erase();
    if (!context_flush(&session->context)) {
        session->output_failed = true;
        return LINE_END;
    }
    if (!session->holds_line)
        return editor_read(session->editor, prompt, line, &session->context.error);
    session->holds_line = false;
    *line = session->held_line.data;
    return LINE_READ;
}

void session_hold_line(Session *session, const char *line) {
    if (line != session->held_line.data) {
        buffer_clear(&session->held_line);
        buffer_add_bytes(&session->held_line, line, strlen(line) + 1);
    }
    session->holds_line = !session->held_line.failed;
}

static bool is_one_of(const char *word, const char *const *words) {
    for (; *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

Reply session_ask(Session *session, const char *question) {
    char *line = NULL;
    char word[32];
    if (!session->interactive || session_read(session, question, &line) != LINE_READ)
        return REPLY_NONE;
    const char *text = text_skip_blanks(line);
    if (!text_fold(text, text_trimmed_length(text, strlen(text)), word, sizeof word))
        return REPLY_NONE;
    if (is_one_of(word, (const char *[]){"y", "yes", "はい", "成", "+", NULL}))
        return REPLY_YES;
    return is_one_of(word, (const char *[]){"n", "no", "いいえ", "不成", "生", "=", NULL})
               ? REPLY_NO
               : REPLY_NONE;
}

void session_free(Session *session) {
    session_leave_mode(session);
    context_free(&session->context);
    editor_close(session->editor);
    document_free(&session->document);
    journal_free(&session->journal);
    buffer_free(&session->held_line);
    if (session->repair)
        repair_free(session->repair);
    free(session->repair);
    free(session->path);
    free(session->saved.path);
    free(session->saved.whole_path);
    for (int id = 0; id < OPTION_COUNT; id++)
        free(session->setting_texts[id]);
}
