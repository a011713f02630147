#include "report/helpmate/helpmate_report.h"

#include "format/notation/stipulation.h"
#include "format/text/json.h"
#include "report/length_text.h"
#include "report/row.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    EXCERPT_MOVES = 12,
    VARIATION_MOVES = 10000, // in all, so that a record of the longest line can be read back
};

// Where another solution is away from the first, in plies played.
typedef struct {
    int parts, joins; // `joins` is the whole length if it ends apart
    Position pos;     // where it parts
} Departure;

static Departure departure_of(const Position *start, const Helpmate *helpmate, int index) {
    const Move *first = helpmate_line(helpmate, 0), *other = helpmate_line(helpmate, index);
    Departure departure = {.pos = *start};
    for (; first[departure.parts] == other[departure.parts]; departure.parts++)
        position_play(&departure.pos, first[departure.parts]);
    Position here = departure.pos, there = departure.pos;
    for (int played = departure.parts; played < helpmate->plies; played++) {
        position_play(&here, first[played]);
        position_play(&there, other[played]);
        if (first[played] != other[played])
            departure.joins = played + 1;
        if (position_key(&here) != position_key(&there))
            departure.joins = MIN(played + 2, helpmate->plies);
    }
    return departure;
}

static Agreement compare_with_stated(const HelpmateReport *report) {
    const Helpmate *helpmate = report->helpmate;
    const int stated = problem_stated_plies(report->problem);
    if (stated == STATED_NOTHING || helpmate->verdict == VERDICT_UNKNOWN)
        return STATED_NOT_COMPARED;
    if (helpmate->verdict == VERDICT_MATE)
        return stated == helpmate->plies ? STATED_AGREES : STATED_DIFFERS;
    if (stated == STATED_NO_MATE)
        return STATED_AGREES;
    const bool is_beyond = helpmate->within && stated > report->options->goal.max_plies;
    return is_beyond ? STATED_NOT_COMPARED : STATED_DIFFERS;
}

bool helpmate_report_is_sound(const HelpmateReport *report) {
    return report->helpmate->solutions == 1 && !report->spare;
}

HelpmateReport helpmate_report_of(const Problem *problem, const Options *options,
                                  const Helpmate *helpmate) {
    HelpmateReport report = {problem, options, helpmate, .status = STATUS_UNKNOWN,
                             .outcome = N_("unknown")};
    report.agreement = compare_with_stated(&report);
    if (helpmate->verdict == VERDICT_MATE) {
        Position end = problem->pos;
        for (int i = 0; i < helpmate->plies; i++)
            position_play(&end, helpmate->lines[i]);
        report.spare = end.hand[problem->attacker];
        report.status = STATUS_OK;
        report.outcome = helpmate_report_is_sound(&report) ? N_("sound") : N_("unsound");
    } else if (helpmate->verdict == VERDICT_NOMATE) {
        report.status = report.agreement == STATED_AGREES ? STATUS_OK : STATUS_NEGATIVE;
        report.outcome = N_("no mate");
    }
    if (report.agreement == STATED_DIFFERS) {
        report.status = STATUS_NEGATIVE;
        report.outcome = N_("not as the file states");
    }
    return report;
}

static void add_none_within(int plies, Buffer *out) {
    buffer_printf(out, n_("no helpmate within %s ply", "no helpmate within %s plies", plies),
                  numeral(plies).text);
}

static void add_mate(const HelpmateReport *report, Buffer *out) {
    const Helpmate *helpmate = report->helpmate;
    const Numeral plies = numeral(helpmate->plies);
    char count[24];
    snprintf(count, sizeof count, "%" PRIu64, helpmate->solutions);
    if (helpmate_report_is_sound(report))
        buffer_printf(out, _("helpmate in %s, 1 solution: sound (完全)"), plies.text);
    else if (helpmate->solutions == 1)
        buffer_printf(out, _("helpmate in %s, 1 solution: unsound (不完全)"), plies.text);
    else if (helpmate->solutions < MAX_SOLUTIONS)
        buffer_printf(out, _("helpmate in %s, %s solutions: unsound (不完全)"), plies.text, count);
    else
        buffer_printf(out, _("helpmate in %s, at least %s solutions: unsound (不完全)"), plies.text,
                      count);
}

void helpmate_report_add_verdict(const HelpmateReport *report, Buffer *out) {
    const Helpmate *helpmate = report->helpmate;
    if (helpmate->verdict == VERDICT_MATE) {
        add_mate(report, out);
    } else if (helpmate->verdict == VERDICT_UNKNOWN) {
        buffer_printf(out, _("unknown: %s"), limit_text(helpmate->limit));
        // A record must come out the same each time, for --resume to know it again.
        if (!report->options->given[OPT_TO] && helpmate->plies > 0) {
            buffer_add(out, C_("between clauses", "; "));
            add_none_within(helpmate->plies, out);
        }
    } else if (helpmate->within) {
        add_none_within(report->options->goal.max_plies, out);
    } else {
        buffer_add(out, _("no helpmate (不詰)"));
    }
}

void helpmate_report_add_remarks(const HelpmateReport *report, Buffer *out) {
    const Rules *rules = report->problem->pos.rules;
    const int stated = problem_stated_plies(report->problem);
    if (report->spare)
        buffer_printf(out, _("Left in hand (駒余り): %s\n"),
                      hand_text(rules, report->spare, report->options->notation).text);
    if (report->agreement == STATED_DIFFERS && stated == STATED_NO_MATE)
        buffer_add(out, _("The file states that there is no mate.\n"));
    else if (report->agreement == STATED_DIFFERS)
        buffer_printf(out, _("The file states a mate in %s.\n"), numeral(stated).text);
}

void helpmate_report_add_text(const HelpmateReport *report, Buffer *out) {
    const Helpmate *helpmate = report->helpmate;
    const Position *pos = &report->problem->pos;
    const Notation notation = report->options->notation;
    problem_add_label(report->problem, out);
    helpmate_report_add_verdict(report, out);
    buffer_add_char(out, '\n');
    if (helpmate->verdict == VERDICT_MATE)
        line_add_wrapped(pos, helpmate->lines, helpmate->plies, notation, out);
    helpmate_report_add_remarks(report, out);
    for (int i = 1; i < helpmate->line_count; i++) {
        const Departure away = departure_of(pos, helpmate, i);
        const Move *line = helpmate_line(helpmate, i);
        if (away.joins < helpmate->plies)
            buffer_printf(out, _("Solution %d parts at ply %s and joins after ply %s: "), i + 1,
                          numeral(away.parts + 1).text, numeral(away.joins).text);
        else
            buffer_printf(out, _("Solution %d parts at ply %s: "), i + 1,
                          numeral(away.parts + 1).text);
        line_excerpt(&away.pos, away.parts > 0 ? line[away.parts - 1] : NO_MOVE, line + away.parts,
                     away.joins - away.parts,
                     report->options->given[OPT_LINES] ? helpmate->plies : EXCERPT_MOVES, notation,
                     out);
        buffer_add_char(out, '\n');
    }
}

static void add_json_solutions(const HelpmateReport *report, Buffer *out) {
    const Helpmate *helpmate = report->helpmate;
    const Position *pos = &report->problem->pos;
    if (helpmate->solutions == MAX_SOLUTIONS)
        json_add_bool(out, "at_least", true);
    json_add_bool(out, "sound", helpmate_report_is_sound(report));
    json_add_string(out, "spare",
                    sfen_hand(pos->rules, report->problem->attacker, report->spare).text);
    json_open(out, "others", '[');
    for (int i = 1; i < helpmate->line_count; i++) {
        const Move *line = helpmate_line(helpmate, i);
        json_open(out, NULL, '{');
        json_add_integer(out, "ply", departure_of(pos, helpmate, i).parts + 1);
        row_add_moves(out, "line", pos->rules, line, helpmate->plies);
        row_add_notated(out, report->options, pos, line, helpmate->plies, MOVES_IN_TURN);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void helpmate_report_add_json(const HelpmateReport *report, Buffer *out) {
    const Helpmate *helpmate = report->helpmate;
    const Position *pos = &report->problem->pos;
    const int plies = helpmate->verdict == VERDICT_MATE ? helpmate->plies : 0;
    json_add_string(out, "verdict", verdict_name(helpmate->verdict));
    if (helpmate->within)
        json_add_integer(out, "within", report->options->goal.max_plies);
    if (helpmate->verdict == VERDICT_MATE)
        json_add_integer(out, "plies", plies);
    else
        json_add_null(out, "plies");
    row_add_moves(out, "line", pos->rules, helpmate->lines, plies);
    row_add_notated(out, report->options, pos, helpmate->lines, plies, MOVES_IN_TURN);
    if (helpmate->verdict == VERDICT_UNKNOWN) {
        json_add_null(out, "solutions");
        json_add_null(out, "sound");
        if (helpmate->plies >= 0)
            json_add_integer(out, "none_within", helpmate->plies);
        json_add_string(out, "limit", limit_name(helpmate->limit));
    } else {
        json_add_integer(out, "solutions", (int64_t)helpmate->solutions);
        add_json_solutions(report, out);
    }
    json_add_string(out, "attacker", side_name(report->problem->attacker));
    row_add_stated(report->problem, out);
    if (report->agreement != STATED_NOT_COMPARED)
        json_add_bool(out, "agrees", report->agreement == STATED_AGREES);
    json_add_integer(out, "nodes", (int64_t)helpmate->used.nodes);
    json_add_decimal(out, "seconds", helpmate->used.seconds);
}

NodeId record_add_helpmate(Record *record, NodeId node, const Position *pos,
                           const Helpmate *helpmate) {
    const NodeId last = record_add_line(record, node, helpmate->lines, helpmate->plies);
    for (int i = 1; i < helpmate->line_count; i++) {
        const Departure away = departure_of(pos, helpmate, i);
        const int end = MIN(away.joins, away.parts + VARIATION_MOVES / (helpmate->line_count - 1));
        const int old_count = record->node_count;
        const NodeId tip = record_add_line(record, node, helpmate_line(helpmate, i), end);
        if (tip < old_count)
            continue;
        Buffer text = {0};
        if (end < away.joins)
            buffer_add(&text, _("変化省略 (variations from here were cut)"));
        else if (end < helpmate->plies)
            buffer_printf(&text, _("同一局面 (transposes): ply %s of the main line"),
                          numeral(record->nodes[tip].ply).text);
        else
            record_add_ending(record, tip, ENDING_MATE);
        if (text.length > 0)
            record_add_comment(record, tip, buffer_text(&text));
        record->failed |= text.failed;
        buffer_free(&text);
    }
    return last;
}

bool helpmate_report_make_record(const HelpmateReport *report, Record *record) {
    const Helpmate *helpmate = report->helpmate;
    if (!record_copy(record, report->problem->record))
        return false;
    record_keep_position(record, report->problem->node);
    record_state_helpmate(record);
    Buffer verdict = {0};
    helpmate_report_add_verdict(report, &verdict);
    char japanese[64] = "未解決";
    if (helpmate->verdict == VERDICT_MATE) {
        record_state_length(record, helpmate->plies);
        const NodeId last = record_add_helpmate(record, ROOT_NODE, &report->problem->pos, helpmate);
        snprintf(japanese, sizeof japanese, "%" PRIu64 "解%s%s", helpmate->solutions,
                 helpmate->solutions == MAX_SOLUTIONS ? "以上" : "",
                 report->spare ? "、駒余り" : "");
        if (!helpmate_report_is_sound(report))
            record_add_doubt(record, last, japanese, buffer_text(&verdict));
        record_add_ending(record, last, ENDING_MATE);
    } else if (helpmate->verdict == VERDICT_NOMATE && !helpmate->within) {
        record_state_length(record, STATED_NO_MATE);
        record_add_ending(record, ROOT_NODE, ENDING_NO_MATE);
    } else {
        if (helpmate->within)
            snprintf(japanese, sizeof japanese, "%d手以内では詰まない",
                     report->options->goal.max_plies);
        record_add_open_ending(record, japanese, buffer_text(&verdict));
    }
    record->failed |= verdict.failed;
    buffer_free(&verdict);
    return !record->failed;
}
