#include "cli/repl/view.h"

#include "cli/repl/commands/handlers.h"
#include "format/notation/game_label.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <limits.h>

BoardLook view_look(const Session *session) {
    const Options *options = session->context.options;
    return (BoardLook){options->style, options->notation, session->colored};
}

MoveText view_move(const Session *session, Move move) {
    return move_text(&session->pos, move, session_last_move(session),
                     session->context.options->notation);
}

static void add_field(const char *before, const char *text, Buffer *out) {
    if (!*text)
        return;
    buffer_add(out, before);
    text_add_one_line(out, text, strlen(text));
}

void view_add_label(const Record *record, Buffer *out) {
    add_field(" ", record_id(record), out);
    add_field(" ", record_title(record), out);
    add_field(C_("before an author", " by "), record_header(record, HEADER_AUTHOR), out);
    if (record->stated_plies >= 0)
        buffer_printf(out, n_(" (%s ply)", " (%s plies)", record->stated_plies),
                      numeral(record->stated_plies).text);
}

void view_title(Session *session) {
    const Document *document = &session->document;
    Buffer *out = &session->context.out;
    Buffer label = {0};
    view_add_label(&document->record, &label);
    if (document->collection && document->collection->count > 1)
        buffer_printf(out, _("Problem %d of %d%s%s\n"), document->index + 1,
                      document->collection->count, label.length ? ":" : "", buffer_text(&label));
    else if (label.length > 0)
        buffer_printf(out, "%s\n", label.data + 1);
    buffer_free(&label);
}

static void add_ply(Session *session, bool is_quiz) {
    const Document *document = &session->document;
    const Record *record = &document->record;
    const RecordNode *node = session_node(session);
    Buffer *out = &session->context.out;
    const int plies = record->nodes[document_node_at(document, INT_MAX)].ply;
    if ((is_quiz ? node->ply : plies) == 0)
        return;
    const Numeral ply = numeral(node->ply);
    if (is_quiz)
        buffer_printf(out, _("Ply %s"), ply.text);
    else if (document_variation_head(document, document->cursor.node) == NO_NODE)
        buffer_printf(out, _("Ply %s of %s"), ply.text, numeral(plies).text);
    else
        buffer_printf(out, _("Ply %s of %s, in a variation"), ply.text, numeral(plies).text);
    if (node->ply > 0) {
        const Position before = record_position_at(record, node->parent);
        const Move previous = record->nodes[node->parent].move;
        const Notation notation = session->context.options->notation;
        buffer_printf(out, "%s%s", _(": "),
                      move_text(&before, node->move, previous, notation).text);
    }
    buffer_add(out, C_("end of a sentence", ". "));
}

static void add_state(const Position *pos, Buffer *out) {
    const char *mover = pos->turn == SENTE ? _("Sente") : _("Gote");
    Error fault;
    if (!position_validate(pos, &fault))
        buffer_printf(out, _("Not yet a position: %s.\n"), fault.message);
    else if (position_ended_by_try(pos))
        buffer_add(out, _("The game has ended by a try.\n"));
    else if (position_is_checkmate(pos))
        buffer_printf(out, _("%s is checkmated.\n"), mover);
    else
        buffer_printf(
            out, position_in_check(pos) ? _("%s to move, in check.\n") : _("%s to move.\n"), mover);
}

static void add_comment(const char *comment, Buffer *out) {
    while (*comment) {
        const size_t length = strcspn(comment, "\n");
        buffer_add(out, "* ");
        text_add_one_line(out, comment, length);
        buffer_add_char(out, '\n');
        comment += length + (comment[length] != '\0');
    }
}

static void add_choices(Session *session, const NodeId *choices, int count) {
    enum { SHOWN = 4 };
    Buffer *out = &session->context.out;
    buffer_add(out, _("Variations (`var N`):"));
    for (int i = 0; i < MIN(count, SHOWN); i++)
        buffer_printf(out, "  %d %s", i + 1,
                      view_move(session, session->document.record.nodes[choices[i]].move).text);
    if (count > SHOWN)
        buffer_printf(out, _("  and %d more"), count - SHOWN);
    buffer_add_char(out, '\n');
}

static void add_what_follows(Session *session) {
    const Document *document = &session->document;
    const NodeId child = session_node(session)->child;

    if (child == NO_NODE)
        return;
    const Ending ending = (Ending)document->record.nodes[child].ending;
    if (ending == ENDING_FOUL_LOSS && document_has_intended_line(document))
        buffer_add(&session->context.out, _("The main line (作意) breaks here.\n"));
    else if (ending != ENDING_NONE && ending != ENDING_MATE)
        buffer_printf(&session->context.out, _("The record ends: %s.\n"), ending_text(ending));
    NodeId choices[MAX_VARIATIONS];
    const int count = document_choices(document, document->cursor.node, choices, COUNT_OF(choices));
    if (count > 1)
        add_choices(session, choices, count);
}

void view_board(Session *session) {
    Buffer *out = &session->context.out;
    const RecordNode *node = session_node(session);
    const bool is_quiz = session->mode && session->mode->is_quiz;
    board_draw(&session->pos, session_last_move(session), view_look(session), out);
    if (session->pos.rules->game.id != GAME_SHOGI)
        buffer_printf(out, _("The game is %s. "), game_label(&session->pos.rules->game).text);
    add_ply(session, is_quiz);
    add_state(&session->pos, out);
    if (is_quiz)
        return;
    add_comment(record_text(&session->document.record, node->comment), out);
    add_what_follows(session);
}

void view_change(Session *session) {
    if (session->interactive)
        view_board(session);
}

Status show_run(Context *context) {
    view_title(context->session);
    view_board(context->session);
    return STATUS_OK;
}
