#include "report/repair/repair_report.h"

#include "format/text/json.h"
#include "report/audit/wording.h"
#include "report/length_text.h"
#include "report/piece_change.h"
#include "rules/sfen.h"

RepairOutcome repair_outcome(const Repair *repair) {
    if (audit_passes(&repair->audit))
        return REPAIR_NOT_NEEDED;
    if (repair->proposal_count > 0)
        return REPAIR_FOUND;
    return repair->audit.grade == GRADE_OPEN || repair->limit != STOP_NONE ? REPAIR_UNDECIDED
                                                                           : REPAIR_NOT_FOUND;
}

const char *repair_outcome_name(RepairOutcome outcome) {
    static const char *const NAMES[] = {[REPAIR_NOT_NEEDED] = N_("sound"),
                                        [REPAIR_FOUND] = N_("repaired"),
                                        [REPAIR_NOT_FOUND] = N_("unrepaired"),
                                        [REPAIR_UNDECIDED] = N_("undecided")};
    return NAMES[outcome];
}

static AuditReport report_of(const RepairReport *report, const Audit *audit, const Position *pos) {
    return (AuditReport){audit, pos, report->problem->attacker, STATED_NOTHING,
                         .notation = report->notation};
}

static AuditReport report_of_given(const RepairReport *report) {
    return report_of(report, &report->repair->audit, &report->repair->given.pos);
}

static Position position_of(const Repair *repair, const Proposal *proposal) {
    Intention changed;
    intention_change(&changed, &repair->given, &proposal->changes);
    return changed.pos;
}

static void add_headline(const RepairReport *report, Buffer *out) {
    const Repair *repair = report->repair;
    const int count = repair->proposal_count;
    if (repair->audit.grade != GRADE_UNSOUND) {
        const AuditReport given = report_of_given(report);
        Buffer summary = {0};
        audit_report_summarise(&given, &summary);
        buffer_printf(out,
                      audit_passes(&repair->audit) ? _("no repair is needed: %s")
                                                   : _("no flaw to repair was found: %s"),
                      buffer_text(&summary));
        out->failed |= summary.failed;
        buffer_free(&summary);
    } else if (count > 0) {
        buffer_printf(out, n_("%d repair (修正) found", "%d repairs (修正) found", count), count);
    } else if (repair->given.line.count == 0) {
        buffer_add(out, _("no repair, since there is no main line to keep"));
    } else {
        buffer_printf(out,
                      n_("no repair found in %d changed diagram",
                         "no repair found in %d changed diagrams", repair->tried),
                      repair->tried);
    }
    buffer_add_char(out, '\n');
}

static void add_flaw(const RepairReport *report, Buffer *out) {
    const AuditReport given = report_of_given(report);
    audit_report_add_findings(&given, audit_first_flaw(given.audit), 1, out);
    buffer_add_char(out, '\n');
}

static void add_line(const RepairReport *report, Buffer *out) {
    const Intention *given = &report->repair->given;
    buffer_add(out, report->line_is_given ? _("Main line to keep (as given): ")
                                          : _("Main line to keep (the solver's): "));
    line_text(&given->pos, given->line.moves, given->line.count, report->notation, out);
    buffer_add_char(out, '\n');
}

static void add_proposal(const RepairReport *report, int index, Buffer *out) {
    const Proposal *proposal = &report->repair->proposals[index];
    const Position pos = position_of(report->repair, proposal);
    const AuditReport audited = report_of(report, &proposal->audit, &pos);
    buffer_printf(out, "%d. ", index + 1);
    for (int i = 0; i < proposal->changes.count; i++) {
        buffer_add(out, i > 0 ? _(", ") : "");
        piece_change_add_text(pos.rules, proposal->changes.list[i], report->notation, out);
    }
    buffer_add(out, _("; "));
    audit_report_summarise(&audited, out);
    buffer_printf(out, "\n   %s\n", sfen_of(&pos, 1).text);
}

void repair_report_add_text(const RepairReport *report, Buffer *out) {
    const Repair *repair = report->repair;
    add_headline(report, out);
    if (repair->audit.grade != GRADE_UNSOUND)
        return;
    add_flaw(report, out);
    if (repair->given.line.count > 0)
        add_line(report, out);
    for (int i = 0; i < repair->proposal_count; i++)
        add_proposal(report, i, out);
    if (repair->open > 0)
        buffer_printf(out,
                      n_("%d changed diagram is left undecided: %s.\n",
                         "%d changed diagrams are left undecided: %s.\n", repair->open),
                      repair->open, limit_text(repair->limit));
    else if (repair->limit != STOP_NONE)
        buffer_printf(out, _("The search is not complete: %s.\n"), limit_text(repair->limit));
}

static void add_json_proposal(const RepairReport *report, const Proposal *proposal, Buffer *out) {
    const Position pos = position_of(report->repair, proposal);
    const Audit *audit = &proposal->audit;
    json_open(out, NULL, '{');
    piece_changes_add_json(pos.rules, "changes", proposal->changes.list, proposal->changes.count,
                           out);
    json_add_integer(out, "added", changes_pieces(&proposal->changes));
    json_add_string(out, "sfen", sfen_of(&pos, 1).text);
    row_add_moves(out, "line", pos.rules, audit->line, audit->plies);
    json_add_string(out, "grade", grade_name(audit->grade));
    json_add_integer(out, "blemishes", audit_count_graded(audit, GRADE_BLEMISHED));
    json_close(out, '}');
}

void repair_report_add_json(const RepairReport *report, Buffer *out) {
    const Repair *repair = report->repair;
    const Intention *given = &repair->given;
    const AuditReport audited = report_of_given(report);
    json_add_string(out, "outcome", repair_outcome_name(repair_outcome(repair)));
    row_add_moves(out, "line", given->pos.rules, given->line.moves, given->line.count);
    json_add_bool(out, "line_given", report->line_is_given);
    json_open(out, "audit", '{');
    audit_report_add_json(&audited, out);
    json_close(out, '}');
    json_open(out, "repairs", '[');
    for (int i = 0; i < repair->proposal_count; i++)
        add_json_proposal(report, &repair->proposals[i], out);
    json_close(out, ']');
    json_add_integer(out, "tried", repair->tried);
    json_add_integer(out, "undecided", repair->open);
    if (repair->limit != STOP_NONE)
        json_add_string(out, "limit", limit_name(repair->limit));
    json_add_integer(out, "nodes", (int64_t)repair->used.nodes);
    json_add_decimal(out, "seconds", repair->used.seconds);
}

// The file's headers are kept. Its variations and comments were of another diagram.
static bool make_mended_record(const RepairReport *report, Record *record) {
    const Proposal *proposal = report->repair->proposals;
    const Position pos = position_of(report->repair, proposal);
    const AuditReport audited = report_of(report, &proposal->audit, &pos);
    Record source = {0};
    bool made = record_copy(&source, report->problem->record);
    if (made) {
        record_keep_position(&source, report->problem->node);
        source.start = pos;
        source.last_move = NO_MOVE;
        record_state_length(&source, proposal->audit.plies);
        made = audit_report_make_record(&audited, &source, ROOT_NODE, record);
    }
    record_free(&source);
    return made;
}

bool repair_report_make_record(const RepairReport *report, Record *record) {
    const AuditReport given = report_of_given(report);
    const bool is_mended = report->repair->proposal_count > 0;
    if (is_mended ? !make_mended_record(report, record)
                  : !audit_report_make_record(&given, report->problem->record,
                                              report->problem->node, record))
        return false;
    Buffer text = {0};
    repair_report_add_text(report, &text);
    if (is_mended)
        buffer_add(&text, _("This diagram has the first repair."));
    else if (!text.failed)
        text.data[--text.length] = '\0';
    record_add_comment(record, ROOT_NODE, buffer_text(&text));
    const bool made = !text.failed && !record->failed;
    buffer_free(&text);
    return made;
}
