// Changes to the record that leave its start alone: headers, comments and the order of variations.

#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"

static bool begin_edit(Session *session) {
    if (!text_is_utf8(session->argument_text, strlen(session->argument_text)))
        return error_set(&session->context.error, "the text is not UTF-8");
    if (!session_begin_change(session, CHANGE_RECORD))
        return false;
    session->document.edited = true;
    return true;
}

static void list_headers(const Record *record, Buffer *out) {
    for (int i = 0; i < record->header_count; i++) {
        const char *key = record_text(record, record->headers[i].key);
        const char *value = record_text(record, record->headers[i].value);
        text_add_one_line(out, key, strlen(key));
        buffer_add(out, ": ");
        text_add_one_line(out, value, strlen(value));
        buffer_add_char(out, '\n');
    }
    if (record->header_count == 0)
        buffer_add(out, _("The record has no headers.\n"));
}

static const char *header_called(const char *name) {
    static const char *const NAMES[][2] = {{"title", HEADER_TITLE},
                                           {"author", HEADER_AUTHOR},
                                           {"id", HEADER_ID},
                                           {"sente", HEADER_SENTE},
                                           {"gote", HEADER_GOTE}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name, NAMES[i][0]) == 0)
            return NAMES[i][1];
    return name;
}

Status header_run(Context *context) {
    Session *session = context->session;
    Record *record = &session->document.record;
    const char *name = context->options->arguments[0];
    if (!name) {
        list_headers(record, &context->out);
        return STATUS_OK;
    }
    if (!text_starts(session->argument_text, name))
        return context_fail(context, "a header's name is one word, without quotes");
    if (!begin_edit(session))
        return STATUS_ERROR;
    const char *value = text_skip_blanks(session->argument_text + strlen(name));
    if (*value)
        record_set_header(record, header_called(name), value);
    else
        record_remove_header(record, header_called(name));
    return status_of(session_refresh(session));
}

Status comment_run(Context *context) {
    Session *session = context->session;
    Document *document = &session->document;
    if (!begin_edit(session))
        return STATUS_ERROR;
    if (strcmp(session->argument_text, "-") == 0)
        document->record.nodes[document->cursor.node].comment = 0;
    else
        record_add_comment(&document->record, document->cursor.node, session->argument_text);
    return status_of(session_refresh(session));
}

static Status end_edit(Session *session) {
    if (!session_refresh(session))
        return STATUS_ERROR;
    view_change(session);
    return STATUS_OK;
}

Status mainline_run(Context *context) {
    Session *session = context->session;
    Document *document = &session->document;
    if (!begin_edit(session))
        return STATUS_ERROR;
    for (NodeId node = document->cursor.tip; node != ROOT_NODE;
         node = document->record.nodes[node].parent)
        record_move_first(&document->record, node);
    document->given_nodes = document->record.node_count;
    return end_edit(session);
}

Status cut_run(Context *context) {
    Session *session = context->session;
    Document *document = &session->document;
    const NodeId node = document->cursor.node;
    if (!begin_edit(session))
        return STATUS_ERROR;
    if (node == ROOT_NODE) {
        record_truncate(&document->record, ROOT_NODE);
    } else {
        document->cursor.node = session_node(session)->parent;
        record_remove(&document->record, node);
    }
    document->cursor.tip = document->cursor.node;
    return end_edit(session);
}
