#include "report/audit/wording.h"
#include "report/length_text.h"

static bool line_ends_in_mate(const Finding *finding) {
    return finding->kind != FINDING_NO_MATE && finding->kind != FINDING_IRREGULAR &&
           finding->kind != FINDING_UNDECIDED &&
           (finding->kind != FINDING_BAD_LINE || finding->reason >= REASON_BETTER_DEFENCE);
}

static void graft_finding(const AuditReport *report, const Finding *finding, Record *record,
                          Buffer *text) {
    const int ply = MIN(finding->ply, finding->plies);
    const int end = finding->plies - finding->rejoins;
    const NodeId last = record_add_line(record, ROOT_NODE, finding->line, end);
    NodeId node = record_add_line(record, ROOT_NODE, finding->line, ply);
    if (node != NO_NODE && finding->move != NO_MOVE)
        node = record_add_move(record, record->nodes[node].parent, finding->move);
    buffer_clear(text);
    findings_describe(report, finding, 1, text);
    record_add_comment(record, node, buffer_text(text));
    if (finding->rejoins > 0) {
        buffer_clear(text);
        buffer_printf(text, _("Then ply %s of the main line."),
                      numeral(report->audit->plies - finding->rejoins + 1).text);
        record_add_comment(record, last, buffer_text(text));
    } else if (line_ends_in_mate(finding)) {
        record_add_ending(record, last, ENDING_MATE);
    }
}

static bool has_quicker_mate(const Audit *audit) {
    for (int i = 0; i < audit->finding_count; i++)
        if (audit->findings[i].reason == REASON_QUICKER)
            return true;
    return false;
}

// The length of a given line is confirmed only by an audit that it passes. Marking takes it on
// trust.
static void add_doubt(const AuditReport *report, Record *record, NodeId last) {
    const Audit *audit = report->audit;
    const bool is_confirmed = audit->line_is_proved || (audit_passes(audit) && !report->is_marking);
    if (has_quicker_mate(audit))
        record_add_doubt(record, last, "早詰あり", "there is a quicker mate");
    else if (audit->line_is_given && !is_confirmed)
        record_add_doubt(record, last, "出典の手数、未確認", "the file's length, not confirmed");
    else
        record_add_line_doubt(record, last, audit->plies, audit->longest,
                              audit->line_is_given || audit->line_is_proved);
}

static void add_main_line(const AuditReport *report, Record *record) {
    const Audit *audit = report->audit;
    if (!audit->line_is_given)
        record_state_length(record, audit->plies);
    const NodeId last = record_add_line(record, ROOT_NODE, audit->line, audit->plies);
    add_doubt(report, record, last);
    if (last != NO_NODE && record->nodes[last].child == NO_NODE)
        record_add_ending(record, last, ENDING_MATE);
}

// The file's own variations and comments are kept if its line is the main line.
static bool begin_record(const AuditReport *report, const Record *source, NodeId node,
                         Record *record) {
    const Audit *audit = report->audit;
    if (!record_copy(record, source))
        return false;
    if (!audit->line_is_given || node != ROOT_NODE)
        record_keep_position(record, node);
    if (audit->line) {
        add_main_line(report, record);
    } else if (audit->verdict == VERDICT_NOMATE) {
        record_state_length(record, STATED_NO_MATE);
        record_add_ending(record, ROOT_NODE, ENDING_NO_MATE);
    } else {
        record_add_open_ending(record, "未解決", "no main line is established");
    }
    return true;
}

bool audit_report_make_record(const AuditReport *report, const Record *source, NodeId node,
                              Record *record) {
    if (!begin_record(report, source, node, record))
        return false;
    Buffer text = {0};
    buffer_add(&text, _("Audit: "));
    audit_report_summarise(report, &text);
    record_add_comment(record, ROOT_NODE, buffer_text(&text));
    for (int i = 0; i < report->audit->finding_count; i++)
        graft_finding(report, &report->audit->findings[i], record, &text);
    const bool made = !text.failed && !record->failed;
    buffer_free(&text);
    return made;
}
