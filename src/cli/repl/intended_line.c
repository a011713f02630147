#include "cli/repl/intended_line.h"

#include "analysis/audit/line_audit.h"
#include "format/notation/stipulation.h"
#include "format/subject.h"
#include "report/audit/audit_report.h"
#include "rules/setup.h"

// About a twentieth of a second, so that editing never waits.
enum { QUICK_LOOK_NODES = 50000 };

static NodeId main_line_end(const Record *record) {
    NodeId node = ROOT_NODE;
    while (record->nodes[node].child != NO_NODE)
        node = record->nodes[node].child;
    return node;
}

static bool is_given(const Document *document) {
    const NodeId first = document_next(document, document->cursor.node);
    return first != NO_NODE && first < document->given_nodes;
}

// A file's line may be wrong already, and be what the edit is to mend. Of typed moves, those that
// stop short of a mate were only a try.
static bool is_answer(const Session *session, const Record *line) {
    Move moves[2];
    const int count = record_main_line(line, moves, COUNT_OF(moves));
    const int first_check = line->start.turn == session->attacker ? 1 : 2;
    if (count < first_check || record_length(line) > MAX_PLIES ||
        record_is_game(&session->document.record))
        return false;
    const Position checked = position_along(&line->start, moves, first_check);
    const Position end = record_position_at(line, main_line_end(line));
    return position_in_check(&checked) &&
           (is_given(&session->document) || position_has_only_blocks(&end));
}

// The main line, but from a later ply the line being followed.
static void copy_line_ahead(const Session *session, Record *line) {
    const Document *document = &session->document;
    const NodeId from = document->cursor.node;
    NodeId copy = record_reset(line, &session->pos) ? ROOT_NODE : NO_NODE;
    for (NodeId node = from; copy != NO_NODE;) {
        node = from == ROOT_NODE ? record_next(&document->record, node)
                                 : document_next(document, node);
        if (node == NO_NODE)
            break;
        copy = record_add_move(line, copy, document->record.nodes[node].move);
    }
}

// Did the file have more after its start than the bare line?
static bool has_given_extras(const Document *document) {
    const RecordNode *nodes = document->record.nodes;
    for (NodeId node = nodes[ROOT_NODE].child; node != NO_NODE; node = nodes[node].child)
        if (node < document->given_nodes && node != document->intended.end &&
            (nodes[node].comment ||
             (nodes[node].sibling != NO_NODE && nodes[node].sibling < document->given_nodes)))
            return true;
    return false;
}

static void note_losses(Session *session) {
    const Document *document = &session->document;
    Context *context = &session->context;
    const int ply = session_node(session)->ply;
    if (ply > 0)
        context_note(
            context, NULL,
            "the board at ply %d is now the start; to edit the diagram, `undo`, then `first`", ply);
    else if (!document_has_intended_line(document) && is_given(document))
        context_note(context, NULL, "the record's moves are dropped; `undo` has them");
    else if (has_given_extras(document))
        context_note(context, NULL,
                     "the variations and the comments on moves are dropped; `undo` has them");
}

bool intended_line_take(Session *session) {
    Document *document = &session->document;
    IntendedLine *intended = &document->intended;
    const bool still_stands = document_has_intended_line(document) &&
                              document->cursor.node == ROOT_NODE &&
                              main_line_end(&document->record) == intended->end;
    if (!still_stands) {
        copy_line_ahead(session, &intended->record);
        if (intended->record.failed)
            return error_out_of_memory(&session->context.error);
        intended->is_given = is_given(document);
        intended->end = NO_NODE;
        if (!is_answer(session, &intended->record))
            record_free(&intended->record);
    }
    note_losses(session);
    return true;
}

bool intended_line_set(Session *session, const Position *start, const Variation *line) {
    Record *record = &session->document.intended.record;
    NodeId node = record_reset(record, start) ? ROOT_NODE : NO_NODE;
    for (int i = 0; i < line->count && node != NO_NODE; i++)
        node = record_add_move(record, node, line->moves[i]);
    return node != NO_NODE || error_out_of_memory(&session->context.error);
}

// Ends the record as a reader ends one with an illegal move, which is how `audit` knows of it. The
// comment has the whole line, for a record that is saved like this.
static NodeId break_off(Session *session, NodeId last, const Move *moves, int count,
                        const Error *why) {
    Record *record = &session->document.record;
    const NodeId end = record_add_ending(record, last, ENDING_FOUL_LOSS);
    Buffer text = {0};
    buffer_add(&text, "作意：");
    line_text(&session->document.intended.record.start, moves, count, NOTATION_JAPANESE, &text);
    record_add_comment(record, end, buffer_text(&text));
    record->failed |= text.failed;
    buffer_free(&text);
    record->notes[NOTE_ILLEGAL_MOVE] = record_add_text(record, why->message, strlen(why->message));
    context_note(&session->context, NULL, "%s", why->message);
    return end;
}

static void explain_illegal(const Session *session, const Move *moves, int played, MoveFault fault,
                            Error *why) {
    const Position before = position_along(&session->document.intended.record.start, moves, played);
    const MoveText move = move_text(&before, moves[played], played ? moves[played - 1] : NO_MOVE,
                                    session->context.options->notation);
    error_set(why, "%s", _(move_fault_text(fault)));
    error_prefix(why, "the main line (作意) breaks at ply %d, where %s is illegal", played + 1,
                 move.text);
}

static void note_quick_look(Session *session, const Problem *problem, const Audit *audit) {
    Context *context = &session->context;
    const Finding *flaw = audit->grade == GRADE_UNSOUND ? audit_first_flaw(audit) : NULL;
    if (!flaw) {
        context_note(context, NULL,
                     "the main line (作意) is kept, and a quick look finds no flaw; `audit` "
                     "judges it");
        return;
    }
    const AuditReport report = {audit, &problem->pos, problem->attacker, STATED_NOTHING,
                                .notation = context->options->notation};
    Buffer text = {0};
    audit_report_add_findings(&report, flaw, 1, &text);
    if (flaw->kind == FINDING_BAD_LINE)
        context_note(context, NULL, "the main line (作意) breaks. %s", buffer_text(&text));
    else
        context_note(context, NULL, "the main line (作意) is kept, and has a flaw. %s",
                     buffer_text(&text));
    buffer_free(&text);
}

// A line of legal moves may still miss a check, a mate or a defence.
static bool take_quick_look(Session *session, const Problem *problem, const Move *moves,
                            int count) {
    Solver *solver = context_begin_search(&session->context, problem);
    Audit audit = {0};
    const bool succeeded =
        solver && (audit_line(&audit, solver, &problem->pos, problem->attacker,
                              (GivenLine){moves, count}, false, QUICK_LOOK_NODES) ||
                   error_out_of_memory(&session->context.error));
    if (succeeded)
        note_quick_look(session, problem, &audit);
    audit_free(&audit);
    return succeeded;
}

static bool replay(Session *session, const Problem *problem) {
    IntendedLine *intended = &session->document.intended;
    Move moves[MAX_PLIES];
    const int count = record_main_line(&intended->record, moves, MAX_PLIES);
    Position pos = problem->pos;
    for (int played = 0; played < count; position_play(&pos, moves[played++])) {
        const MoveFault fault = move_fault(&pos, moves[played]);
        if (fault != FAULT_NONE) {
            Error why;
            explain_illegal(session, moves, played, fault, &why);
            intended->end = break_off(session, intended->end, moves, count, &why);
            return true;
        }
        intended->end = record_add_move(&session->document.record, intended->end, moves[played]);
    }
    return stipulation_of(problem->record).is_helpmate ||
           take_quick_look(session, problem, moves, count);
}

bool intended_line_replay(Session *session) {
    Document *document = &session->document;
    document->record.notes[NOTE_ILLEGAL_MOVE] = 0;
    document->intended.end = ROOT_NODE;
    if (!document_has_intended_line(document))
        return true;
    Problem problem;
    if (!session_problem(session, &problem) ||
        !position_check_problem(&problem.pos, problem.attacker, &session->context.error)) {
        context_note(&session->context, NULL,
                     "the main line (作意) is set aside until the board is a problem again");
        return true;
    }
    const bool is_replayed = replay(session, &problem);
    if (document->intended.is_given)
        document->given_nodes = document->record.node_count;
    return is_replayed && session_refresh(session);
}
