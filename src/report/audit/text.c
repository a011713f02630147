#include "report/audit/wording.h"
#include "report/terms.h"

#include <stdlib.h>

enum { MOVES_A_ROW = 8 };

// The line's moves from `first` up to `end`, indented, with the ply at the head of each row.
static void add_moves(const AuditReport *report, const Move *line, int first, int end,
                      Buffer *out) {
    Position pos = position_along(report->pos, line, first);
    for (int i = first; i < end; position_play(&pos, line[i++])) {
        const bool heads_row = (i - first) % MOVES_A_ROW == 0;
        if (heads_row)
            buffer_printf(out, "%s%7d.", i > first ? "\n" : "", i + 1);
        const Move previous = i > 0 ? line[i - 1] : NO_MOVE;
        buffer_printf(out, " %s", move_text(&pos, line[i], previous, report->notation).text);
    }
}

static void add_main_line(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    buffer_printf(out, n_("Main line, %s ply (%s):\n", "Main line, %s plies (%s):\n", audit->plies),
                  numeral(audit->plies).text,
                  audit->line_is_given    ? _("as given")
                  : audit->line_is_proved ? _("the solver's, proved shortest")
                                          : _("the solver's, not proved shortest"));
    add_moves(report, audit->line, 0, audit->plies, out);
    if (audit->plies > 0)
        buffer_add_char(out, '\n');
}

void audit_report_add_findings(const AuditReport *report, const Finding *findings, int count,
                               Buffer *out) {
    findings_add_ply(findings, out);
    findings_describe(report, findings, count, out);
}

// The first of the findings has its line shown.
static void add_findings(const AuditReport *report, const Finding *findings, int count,
                         Buffer *out) {
    const Finding *finding = findings;
    audit_report_add_findings(report, findings, count, out);
    buffer_add_char(out, '\n');
    const int first = MAX(finding->ply - 1, 0);
    const int end = finding->plies - finding->rejoins;
    const bool is_main = finding->square != NO_SQUARE || finding->kind == FINDING_UNDECIDED;
    const bool is_told = end - first == 1 && finding->line[first] == finding->move;
    if (is_main || is_told || end <= first)
        return;
    add_moves(report, finding->line, first, end, out);
    if (finding->rejoins > 0)
        buffer_printf(out, _(", then ply %s of the main line"),
                      numeral(report->audit->plies - finding->rejoins + 1).text);
    buffer_add_char(out, '\n');
}

// The gravest first, cooks before all else, and then by kind and ply.
static int64_t rank_of(const Finding *finding) {
    const int kind = finding->kind == FINDING_COOK ? 0 : (int)finding->kind;
    return (int64_t)(GRADE_UNSOUND - finding->grade) << 56 | (int64_t)kind << 48 |
           (int64_t)finding->ply << 32 | finding->square << 16 | finding->move;
}

static int compare_findings(const void *a, const void *b) {
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

// Brings the findings that are like the first up behind it. Returns how many that makes.
static int gather_alike(Finding *findings, int count) {
    int gathered = 1;
    for (int i = 1; i < count; i++) {
        const Finding finding = findings[i];
        if (!findings_are_alike(findings, &finding))
            continue;
        for (int j = i; j > gathered; j--)
            findings[j] = findings[j - 1];
        findings[gathered++] = finding;
    }
    return gathered;
}

static void add_all_findings(const AuditReport *report, Buffer *out) {
    static const char *const HEADINGS[GRADE_COUNT] = {[GRADE_OPEN] = N_("Left open:\n"),
                                                      [GRADE_SOUND] = N_("Harmless:\n"),
                                                      [GRADE_BLEMISHED] = N_("Blemishes:\n"),
                                                      [GRADE_UNSOUND] = N_("Flaws:\n")};
    const int total = report->audit->finding_count;
    Finding *findings = calloc((size_t)total + 1, sizeof *findings);
    if (!findings) {
        out->failed = true;
        return;
    }
    for (int i = 0; i < total; i++)
        findings[i] = report->audit->findings[i];
    qsort(findings, (size_t)total, sizeof *findings, compare_findings);
    for (int i = 0, count; i < total; i += count) {
        count = gather_alike(findings + i, total - i);
        if (!report->is_marking && (i == 0 || findings[i].grade != findings[i - 1].grade))
            buffer_add(out, _(HEADINGS[findings[i].grade]));
        add_findings(report, findings + i, count, out);
    }
    free(findings);
}

void audit_report_add_stated(const AuditReport *report, Buffer *out) {
    if (audit_report_contradicts_file(report) && report->stated_plies == STATED_NO_MATE)
        buffer_add(out, _("The file states that there is no mate.\n"));
    else if (audit_report_contradicts_file(report))
        buffer_printf(out, _("The file states a mate in %s.\n"),
                      numeral(report->stated_plies).text);
}

void audit_report_add_text(const AuditReport *report, Buffer *out) {
    audit_report_summarise(report, out);
    buffer_add_char(out, '\n');
    if (report->audit->line && !report->is_marking)
        add_main_line(report, out);
    audit_report_add_stated(report, out);
    add_all_findings(report, out);
}
