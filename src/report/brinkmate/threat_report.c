#include "report/brinkmate/threat_report.h"

#include "format/text/json.h"
#include "report/terms.h"
#include "rules/movegen.h"

#include <string.h>

enum { MOST_NAMED = 12 }; // mated replies that a line of text names

typedef struct {
    const ReplyResult *first;
    int count;
    Move moves[MAX_MOVES];
} Group;

static const Move *moves_of(const Replies *replies, MateLine line) {
    return line.plies > 0 ? replies->moves + line.first : NULL;
}

static bool are_alike(const Replies *replies, const ReplyResult *a, const ReplyResult *b) {
    return a->outcome == b->outcome && a->line.plies == b->line.plies &&
           (a->line.plies == 0 || memcmp(moves_of(replies, a->line), moves_of(replies, b->line),
                                         (size_t)a->line.plies * sizeof(Move)) == 0);
}

// Finds the next group with that outcome. `group->first` starts as NULL.
static bool next_group(const Replies *replies, ReplyOutcome outcome, Group *group) {
    const ReplyResult *end = replies->results + replies->count;
    for (const ReplyResult *first = group->first ? group->first + 1 : replies->results; first < end;
         first++) {
        const ReplyResult *other = replies->results;
        while (first->outcome == outcome && !are_alike(replies, other, first))
            other++;
        if (first->outcome != outcome || other != first)
            continue;
        group->first = first;
        for (group->count = 0; other < end; other++)
            if (are_alike(replies, other, first))
                group->moves[group->count++] = other->move;
        return true;
    }
    return false;
}

static void add_moves(const ThreatReport *report, const Group *group, int most, Buffer *out) {
    for (int i = 0; i < MIN(group->count, most); i++)
        buffer_printf(
            out, i > 0 ? " %s" : "%s",
            move_text(&report->pos, group->moves[i], report->previous, report->notation).text);
    if (group->count > most)
        buffer_printf(out, _(" and %d more"), group->count - most);
}

void threat_add_line(const ThreatReport *report, Buffer *out) {
    const Replies *replies = report->replies;
    const MateLine line = replies->threat_line;
    const Position passed = position_after(&report->pos, MOVE_PASS);
    if (replies->threat == VERDICT_NOMATE) {
        buffer_add(out, _("No mate is threatened.\n"));
    } else if (line.plies == 0) {
        buffer_add(out, replies->threat == VERDICT_MATE || report->is_brinkmate
                            ? _("The limits left no room to show the threat.\n")
                            : _("Whether a mate is threatened is undecided.\n"));
    } else {
        buffer_add(out, _("Threat (詰めろ): "));
        line_text(&passed, moves_of(replies, line), line.plies, report->notation, out);
        buffer_add_char(out, '\n');
    }
}

static void add_mated(const ThreatReport *report, const Group *group, Buffer *out) {
    const MateLine line = group->first->line;
    const Position after = position_after(&report->pos, group->first->move);
    buffer_add(out, "  ");
    add_moves(report, group, MOST_NAMED, out);
    buffer_add(out, _(": "));
    // 同 would hold for one reply of several.
    line_excerpt(&after, group->count == 1 ? group->first->move : NO_MOVE,
                 moves_of(report->replies, line), line.plies, MAX_PLIES, report->notation, out);
    buffer_add(out, line.plies > 0 ? "\n" : _("mated; the limits left no room for the line\n"));
}

static void add_list(const ThreatReport *report, ReplyOutcome outcome, const char *label, int most,
                     Buffer *out) {
    Group group = {0};
    if (!next_group(report->replies, outcome, &group))
        return;
    buffer_add(out, label);
    add_moves(report, &group, most, out);
    buffer_add_char(out, '\n');
}

void threat_add_replies(const ThreatReport *report, Buffer *out) {
    const Replies *replies = report->replies;
    const int kept = replies->counts[REPLY_KEEPS_THREAT];
    const int mated = kept + replies->counts[REPLY_MATED];
    add_list(report, REPLY_DEFENDS,
             report->is_brinkmate ? _("Futile, as they only give a piece away (無駄受け): ")
                                  : _("Defences (受け): "),
             MAX_MOVES, out);
    add_list(report, REPLY_OPEN,
             report->is_brinkmate ? _("Mated or futile; the limits left open which: ")
                                  : _("Left open by the limits: "),
             MOST_NAMED, out);
    if (mated > 0)
        buffer_printf(out, _("Replies that are mated, %d of %d:\n"), mated, replies->count);
    for (Group group = {0}; next_group(replies, REPLY_MATED, &group);)
        add_mated(report, &group, out);
    if (kept > 0)
        buffer_printf(out,
                      n_("  %d reply leaves the threat as it is\n",
                         "  %d replies leave the threat as it is\n", kept),
                      kept);
}

void threat_add_json(const ThreatReport *report, Buffer *out) {
    static const char *const RESULTS[] = {"open", "futile", "threat", "mate"};
    const Replies *replies = report->replies;
    const Rules *rules = report->pos.rules;
    row_add_moves(out, "threat", rules, moves_of(replies, replies->threat_line),
                  replies->threat_line.plies);
    json_open(out, "defences", '[');
    for (int outcome = REPLY_MATED; outcome >= REPLY_OPEN; outcome--)
        for (Group group = {0}; next_group(replies, (ReplyOutcome)outcome, &group);) {
            json_open(out, NULL, '{');
            json_add_string(out, "result", RESULTS[outcome]);
            row_add_moves(out, "moves", rules, group.moves, group.count);
            if (group.first->line.plies > 0)
                row_add_moves(out, "line", rules, moves_of(replies, group.first->line),
                              group.first->line.plies);
            json_close(out, '}');
        }
    json_close(out, ']');
}

void threat_graft(const ThreatReport *report, Record *record, NodeId node) {
    Buffer text = {0};
    for (Group group = {0}; next_group(report->replies, REPLY_MATED, &group);) {
        const MateLine line = group.first->line;
        if (line.plies == 0)
            continue;
        const NodeId reply = record_add_move(record, node, group.first->move);
        record_add_ending(
            record, record_add_line(record, reply, moves_of(report->replies, line), line.plies),
            ENDING_MATE);
        buffer_clear(&text);
        buffer_add(&text, _("The same moves mate "));
        add_moves(report, &group, MAX_MOVES, &text);
        if (group.count > 1)
            record_add_comment(record, reply, buffer_text(&text));
    }
    record->failed |= text.failed;
    buffer_free(&text);
}
