#include "report/page/site_view.h"

#include "format/picture/view.h"
#include "format/text/json.h"
#include "format/writer.h"
#include "report/audit/wording.h"
#include "rules/movegen.h"

// Frees the text.
static void add_text(Buffer *out, const char *key, Buffer *text) {
    json_add_string(out, key, buffer_text(text));
    out->failed |= text->failed;
    buffer_free(text);
}

static void add_kifu(Buffer *out, const char *key, const Record *record) {
    Buffer text = {0};
    out->failed |= !record_write(FORMAT_KIFU, record, &text, &(Dropped){0}, &(Error){0});
    add_text(out, key, &text);
}

void site_add_position(Buffer *out, const char *key, const Record *record, NodeId node) {
    Record position = {0};
    if (record_copy(&position, record)) {
        record_keep_position(&position, node);
        add_kifu(out, key, &position);
    } else {
        out->failed = true;
    }
    record_free(&position);
}

void site_add_record(const Record *record, Buffer *out) {
    view_add_record(out, "record", record);
    add_kifu(out, "kifu", record);
    site_add_position(out, "start", record, ROOT_NODE);
}

void site_add_answer(const Record *record, Buffer *words, Buffer *out) {
    json_open(out, "view", '{');
    site_add_record(record, out);
    add_text(out, "words", words);
    json_close(out, '}');
}

// The moves that lead to where the audit's record has the finding.
static void add_finding_path(const AuditReport *report, const Finding *finding, Buffer *out) {
    const int plies = MIN(finding->ply, finding->plies);
    Position pos = *report->pos;
    json_open(out, "path", '[');
    for (int i = 0; i < plies; i++) {
        const Move move = i == plies - 1 && finding->move ? finding->move : finding->line[i];
        view_add_move(out, NULL, &pos, move, NO_MOVE);
        position_play(&pos, move);
    }
    json_close(out, ']');
}

static void add_findings(const AuditReport *report, Buffer *out) {
    json_open(out, "findings", '[');
    for (int grade = GRADE_UNSOUND; grade >= GRADE_OPEN; grade--)
        for (int i = 0; i < report->audit->finding_count; i++) {
            const Finding *finding = &report->audit->findings[i];
            if (finding->grade != (Grade)grade)
                continue;
            Buffer words = {0};
            findings_describe(report, finding, 1, &words);
            json_open(out, NULL, '{');
            add_text(out, "words", &words);
            json_add_string(out, "grade", grade_name(finding->grade));
            add_finding_path(report, finding, out);
            json_close(out, '}');
        }
    json_close(out, ']');
}

void site_add_audit(const AuditReport *report, const Problem *problem, Buffer *out) {
    Record record = {0};
    Buffer words = {0};
    json_open(out, "view", '{');
    if (audit_report_make_record(report, problem->record, problem->node, &record))
        site_add_record(&record, out);
    else
        out->failed = true;
    audit_report_summarise(report, &words);
    add_text(out, "words", &words);
    audit_report_add_text(report, &words);
    add_text(out, "report", &words);
    add_findings(report, out);
    json_close(out, '}');
    record_free(&record);
}
