#include "format/text/json.h"
#include "report/audit/wording.h"
#include "report/terms.h"
#include "rules/setup.h"
#include "rules/sfen.h"

static void add_grade(Grade grade, Buffer *out) {
    if (grade == GRADE_OPEN)
        json_add_null(out, "grade");
    else
        json_add_string(out, "grade", grade_name(grade));
}

static void add_json_finding(const AuditReport *report, const Finding *finding, Buffer *out) {
    const Rules *rules = report->pos->rules;
    json_open(out, NULL, '{');
    json_add_string(out, "kind", finding_kind_name(finding->kind));
    if (finding->reason != REASON_NONE)
        json_add_string(out, "reason", reason_name(finding->reason));
    if (!report->is_marking)
        add_grade(finding->grade, out);
    json_add_integer(out, "ply", finding->ply);
    if (finding->move != NO_MOVE)
        json_add_string(out, "move", usi_move(rules, finding->move).text);
    else
        json_add_null(out, "move");
    if (finding->square != NO_SQUARE)
        json_add_string(out, "square", usi_square(rules, finding->square).text);
    Error irregularity;
    if (finding->kind == FINDING_IRREGULAR && position_irregularity(report->pos, &irregularity))
        json_add_string(out, "message", irregularity.english);
    row_add_moves(out, "line", rules, finding->line, finding->plies);
    json_close(out, '}');
}

static void add_json_line(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    const Rules *rules = report->pos->rules;
    json_add_string(out, "verdict", verdict_name(audit->verdict));
    if (audit->line) {
        json_add_integer(out, "plies", audit->plies);
        json_add_integer(out, "longest", audit->longest);
    } else {
        json_add_null(out, "plies");
        json_add_null(out, "longest");
    }
    json_add_bool(out, "shortest", audit->line && audit->line_is_proved);
    row_add_moves(out, "line", rules, audit->line, audit->plies);
    json_add_bool(out, "line_given", audit->line_is_given);
    json_add_string(out, "spare", sfen_hand(rules, report->attacker, audit->spare).text);
    if (!audit_report_contradicts_file(report))
        return;
    if (report->stated_plies == STATED_NO_MATE)
        json_add_string(out, "stated", "nomate");
    else
        json_add_integer(out, "stated", report->stated_plies);
    json_add_bool(out, "agrees", false);
}

void audit_report_add_json(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    add_json_line(report, out);
    const char *key = report->is_marking ? "correct" : "sound";
    if (audit->grade == GRADE_OPEN)
        json_add_null(out, key);
    else
        json_add_bool(out, key, audit_passes(audit));
    if (!report->is_marking)
        add_grade(audit->grade, out);
    json_open(out, "findings", '[');
    for (int i = 0; i < audit->finding_count; i++)
        add_json_finding(report, &audit->findings[i], out);
    json_close(out, ']');
    if (!report->is_marking) {
        json_add_integer(out, "checks", audit->checks);
        json_add_integer(out, "defences", audit->defences);
    }
    if (audit->limit != STOP_NONE)
        json_add_string(out, "limit", limit_name(audit->limit));
    json_add_integer(out, "nodes", (int64_t)audit->used.nodes);
    json_add_decimal(out, "seconds", audit->used.seconds);
}
