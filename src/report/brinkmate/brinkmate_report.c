#include "report/brinkmate/brinkmate_report.h"

#include "analysis/variation.h"
#include "format/text/json.h"
#include "report/length_text.h"
#include "report/row.h"

#include <stdio.h>

static ThreatReport ending_of(const BrinkmateReport *report, Notation notation) {
    const Brinkmate *result = &report->result;
    return (ThreatReport){&report->replies,
                          position_along(&report->problem->pos, result->line, result->plies),
                          result->plies > 0 ? result->line[result->plies - 1] : NO_MOVE, notation,
                          .is_brinkmate = true};
}

static void add_found(const BrinkmateReport *report, Buffer *out) {
    const Brinkmate *result = &report->result;
    if (result->plies == 0)
        buffer_add(out, _("it is brinkmate (必至) already"));
    else
        buffer_printf(out,
                      result->shortest ? _("brinkmate in %s, proved shortest")
                                       : _("brinkmate in %s, not proved shortest"),
                      numeral(result->plies).text);
    if (result->mate_is_open)
        buffer_add(out, _("; whether checks alone mate was left open"));
}

static void add_none_within(int plies, Buffer *out) {
    buffer_printf(out, n_("no brinkmate within %s ply", "no brinkmate within %s plies", plies),
                  numeral(plies).text);
}

void brinkmate_add_verdict(const BrinkmateReport *report, Buffer *out) {
    const Brinkmate *result = &report->result;
    if (result->verdict == BRINKMATE_FOUND) {
        add_found(report, out);
    } else if (result->verdict == BRINKMATE_MATE) {
        buffer_add(out, _("checks alone mate: "));
        solve_report_add_verdict(&report->mate, out);
    } else if (result->verdict == BRINKMATE_UNKNOWN) {
        buffer_printf(out, _("unknown: %s"), limit_text(report->limit));
        if (result->none_within > 0) {
            buffer_add(out, C_("between clauses", "; "));
            add_none_within(result->none_within, out);
        }
    } else if (result->none_within == ANY_PLIES) {
        buffer_add(out, _("no brinkmate"));
    } else {
        add_none_within(result->none_within, out);
    }
}

static void add_stated(const BrinkmateReport *report, Buffer *out) {
    if (report->agreement == STATED_DIFFERS || report->agreement == STATED_OPEN)
        buffer_printf(out, _("The file states a brinkmate in %s.\n"), numeral(report->stated).text);
}

// The brinkmate's line, the mate's, or none.
static const Move *line_of(const BrinkmateReport *report, int *plies) {
    const bool is_mate = report->result.verdict == BRINKMATE_MATE;
    *plies = is_mate ? report->mate.solution->plies : report->result.plies;
    return is_mate ? report->mate.solution->line : report->result.line;
}

void brinkmate_add_text(const BrinkmateReport *report, Buffer *out) {
    int plies = 0;
    const Move *line = line_of(report, &plies);
    problem_add_label(report->problem, out);
    brinkmate_add_verdict(report, out);
    buffer_add_char(out, '\n');
    if (plies > 0) {
        line_text(&report->problem->pos, line, plies, report->options->notation, out);
        buffer_add_char(out, '\n');
    }
    if (report->result.verdict == BRINKMATE_FOUND) {
        const ThreatReport ending = ending_of(report, report->options->notation);
        threat_add_line(&ending, out);
        threat_add_replies(&ending, out);
    }
    add_stated(report, out);
}

void brinkmate_add_json(const BrinkmateReport *report, Buffer *out) {
    static const char *const VERDICTS[] = {"unknown", "brinkmate", "none", "mate"};
    const Brinkmate *result = &report->result;
    const bool is_found = result->verdict == BRINKMATE_FOUND;
    const bool has_mate =
        result->verdict == BRINKMATE_MATE && report->mate.solution->verdict == VERDICT_MATE;
    int plies = 0;
    const Move *line = line_of(report, &plies);
    json_add_string(out, "verdict", VERDICTS[result->verdict]);
    if (is_found || has_mate)
        json_add_integer(out, "plies", plies);
    else
        json_add_null(out, "plies");
    json_add_bool(out, "shortest",
                  has_mate ? report->mate.solution->shortest : is_found && result->shortest);
    row_add_moves(out, "line", report->problem->pos.rules, line, plies);
    row_add_notated(out, report->options, &report->problem->pos, line, plies, MOVES_IN_TURN);
    if (result->verdict == BRINKMATE_NONE && result->none_within != ANY_PLIES)
        json_add_integer(out, "within", result->none_within);
    else if (result->verdict == BRINKMATE_UNKNOWN && result->none_within > 0)
        json_add_integer(out, "none_within", result->none_within);
    if (result->mate_is_open)
        json_add_bool(out, "mate_open", true);
    if (is_found) {
        const ThreatReport ending = ending_of(report, NOTATION_USI);
        threat_add_json(&ending, out);
    }
    if (report->options->goal.length != LENGTH_BOOK)
        json_add_string(out, "length", length_name(report->options->goal.length));
    if (report->stated != STATED_NOTHING)
        json_add_integer(out, "stated", report->stated);
    if (report->agreement == STATED_AGREES || report->agreement == STATED_DIFFERS)
        json_add_bool(out, "agrees", report->agreement == STATED_AGREES);
    if (report->limit != STOP_NONE)
        json_add_string(out, "limit", limit_name(report->limit));
    json_add_integer(out, "nodes", (int64_t)report->used.nodes);
    json_add_decimal(out, "seconds", report->used.seconds);
}

static void add_found_line(const BrinkmateReport *report, Record *record, Buffer *text) {
    const Brinkmate *result = &report->result;
    const ThreatReport ending = ending_of(report, NOTATION_JAPANESE);
    char length[32];
    snprintf(length, sizeof length, "%d手必至", result->plies);
    record_set_header(record, HEADER_LENGTH, length);
    record->stated_plies = STATED_NOTHING;
    const NodeId last = record_add_line(record, ROOT_NODE, result->line, result->plies);
    buffer_add_char(text, '\n');
    threat_add_line(&ending, text);
    threat_add_replies(&ending, text);
    if (text->length > 0 && !text->failed)
        text->data[--text->length] = '\0';
    record_add_comment(record, last, buffer_text(text));
    record_add_line_doubt(record, last, result->plies, result->plies, result->shortest);
    // The main line stops at the brinkmate, and the mates are variations.
    record_add_ending(record, last, ENDING_INTERRUPTED);
    threat_graft(&ending, record, last);
}

bool brinkmate_make_record(const BrinkmateReport *report, Record *record) {
    const Brinkmate *result = &report->result;
    if (result->verdict == BRINKMATE_MATE)
        return solve_report_make_record(&report->mate, record);
    if (!record_copy(record, report->problem->record))
        return false;
    record_keep_position(record, report->problem->node);
    Buffer text = {0};
    brinkmate_add_verdict(report, &text);
    char japanese[64] = "未解決";
    if (result->verdict == BRINKMATE_NONE && result->none_within == ANY_PLIES)
        snprintf(japanese, sizeof japanese, "必至なし");
    else if (result->verdict == BRINKMATE_NONE)
        snprintf(japanese, sizeof japanese, "%d手以内の必至なし", result->none_within);
    if (result->verdict == BRINKMATE_FOUND)
        add_found_line(report, record, &text);
    else
        record_add_open_ending(record, japanese, buffer_text(&text));
    record->failed |= text.failed;
    buffer_free(&text);
    return !record->failed;
}
