#include "cli/composer/wording.h"
#include "cli/report.h"
#include "format/json.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

enum { MOVES_A_ROW = 8 };

// The line's moves from `first` up to `end`, indented, with the ply at the head of each row.
static void add_moves(const Review *review, const Move *line, int first, int end, Buffer *out) {
    Position pos = position_along(&review->problem->pos, line, first);
    for (int i = first; i < end; position_play(&pos, line[i++])) {
        const bool heads_row = (i - first) % MOVES_A_ROW == 0;
        if (heads_row)
            buffer_printf(out, "%s%7d.", i > first ? "\n" : "", i + 1);
        const Move previous = i > 0 ? line[i - 1] : NO_MOVE;
        buffer_printf(out, " %s",
                      move_text(&pos, line[i], previous, review->options->notation).text);
    }
}

static void add_main_line(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    buffer_printf(out, "Main line, %d %s (%s):\n", audit->plies,
                  audit->plies == 1 ? "ply" : "plies",
                  audit->line_is_given    ? "as given"
                  : audit->line_is_proved ? "the solver's, proved shortest"
                                          : "the solver's, not proved shortest");
    add_moves(review, audit->line, 0, audit->plies, out);
    if (audit->plies > 0)
        buffer_add_char(out, '\n');
}

static void add_finding(const Review *review, const Finding *finding, Buffer *out) {
    if (finding->ply > 0)
        buffer_printf(out, "Ply %d, ", finding->ply);
    finding_describe(review, finding, out);
    buffer_add_char(out, '\n');
    const int first = MAX(finding->ply - 1, 0);
    const int end = finding->plies - finding->rejoins;
    const bool is_main = finding->square != NO_SQUARE || finding->kind == FINDING_UNDECIDED;
    const bool is_told = end - first == 1 && finding->line[first] == finding->move;
    if (is_main || is_told || end <= first)
        return;
    add_moves(review, finding->line, first, end, out);
    if (finding->rejoins > 0)
        buffer_printf(out, ", then ply %d of the main line",
                      review->audit->plies - finding->rejoins + 1);
    buffer_add_char(out, '\n');
}

static bool is_open_move(const Finding *finding) {
    return finding->reason == REASON_OPEN_CHECK || finding->reason == REASON_OPEN_DEFENCE ||
           finding->reason == REASON_OPEN_ESCAPE;
}

// A limit leaves moves open by the dozen, so those of one ply share a line. They come last.
static void add_open_moves(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    int ply = 0;
    for (int i = 0; i < audit->finding_count; i++) {
        const Finding *finding = &audit->findings[i];
        if (!is_open_move(finding))
            continue;
        if (finding->ply != ply)
            buffer_printf(out, "%sPly %d, undecided %s:", ply > 0 ? "\n" : "", finding->ply,
                          finding->reason == REASON_OPEN_CHECK ? "checks" : "defences");
        ply = finding->ply;
        buffer_printf(out, " %s", finding_move_text(review, finding).text);
    }
    buffer_add(out, ply > 0 ? "\n" : "");
}

void review_add_text(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    problem_add_label(review->problem, out);
    review_summarise(review, out);
    buffer_add_char(out, '\n');
    if (audit->line && !review->options->moves)
        add_main_line(review, out);
    if (review->stated_plies == STATED_NO_MATE)
        buffer_add(out, "The file states that there is no mate.\n");
    else if (review->stated_plies != STATED_NOTHING)
        buffer_printf(out, "The file states a mate in %d.\n", review->stated_plies);
    for (int i = 0; i < audit->finding_count; i++)
        if (!is_open_move(&audit->findings[i]))
            add_finding(review, &audit->findings[i], out);
    add_open_moves(review, out);
}

static void add_json_finding(const Rules *rules, const Finding *finding, Buffer *out) {
    json_open(out, NULL, '{');
    json_add_string(out, "kind", finding_kind_name(finding->kind));
    if (finding->reason != REASON_NONE)
        json_add_string(out, "reason", reason_name(finding->reason));
    json_add_integer(out, "ply", finding->ply);
    if (finding->move != NO_MOVE)
        json_add_string(out, "move", usi_move(rules, finding->move).text);
    else
        json_add_null(out, "move");
    if (finding->square != NO_SQUARE)
        json_add_string(out, "square", usi_square(rules, finding->square).text);
    row_add_moves(out, "line", rules, finding->line, finding->plies);
    json_close(out, '}');
}

static void add_json_line(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    const Rules *rules = review->problem->pos.rules;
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
    json_add_string(out, "spare", sfen_hand(rules, review->problem->attacker, audit->spare).text);
    if (review->stated_plies == STATED_NO_MATE)
        json_add_string(out, "stated", "nomate");
    else if (review->stated_plies != STATED_NOTHING)
        json_add_integer(out, "stated", review->stated_plies);
    if (review->stated_plies != STATED_NOTHING)
        json_add_bool(out, "agrees", false);
}

void review_add_json(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    add_json_line(review, out);
    const char *key = review->options->moves ? "correct" : "sound";
    if (audit->grade == GRADE_OPEN)
        json_add_null(out, key);
    else
        json_add_bool(out, key, audit_passes(audit));
    json_open(out, "findings", '[');
    for (int i = 0; i < audit->finding_count; i++)
        add_json_finding(review->problem->pos.rules, &audit->findings[i], out);
    json_close(out, ']');
    if (!review->options->moves) {
        json_add_integer(out, "checks", audit->checks);
        json_add_integer(out, "defences", audit->defences);
    }
    if (audit->limit != STOP_NONE)
        json_add_string(out, "limit", limit_name(audit->limit));
    json_add_integer(out, "nodes", (int64_t)audit->used.nodes);
    json_add_decimal(out, "seconds", audit->used.seconds);
}

static bool line_ends_in_mate(const Finding *finding) {
    return finding->kind != FINDING_NO_MATE && finding->kind != FINDING_UNDECIDED &&
           (finding->kind != FINDING_BAD_LINE || finding->reason >= REASON_BETTER_DEFENCE);
}

static void graft_finding(const Review *review, const Finding *finding, Record *record,
                          Buffer *text) {
    const int ply = MIN(finding->ply, finding->plies);
    const int end = finding->plies - finding->rejoins;
    const NodeId last = record_add_line(record, ROOT_NODE, finding->line, end);
    NodeId node = record_add_line(record, ROOT_NODE, finding->line, ply);
    if (node != NO_NODE && finding->move != NO_MOVE)
        node = record_add_move(record, record->nodes[node].parent, finding->move);
    buffer_clear(text);
    finding_describe(review, finding, text);
    record_add_comment(record, node, buffer_text(text));
    if (finding->rejoins > 0) {
        buffer_clear(text);
        buffer_printf(text, "Then ply %d of the main line.",
                      review->audit->plies - finding->rejoins + 1);
        record_add_comment(record, last, buffer_text(text));
    } else if (line_ends_in_mate(finding)) {
        record_add_ending(record, last, ENDING_MATE);
    }
}

// The file's own variations and comments are kept if its line is the main line.
static bool begin_record(const Review *review, Record *record) {
    const Audit *audit = review->audit;
    if (!record_copy(record, review->problem->record))
        return false;
    if (!audit->line_is_given || review->problem->node != ROOT_NODE)
        record_keep_position(record, review->problem->node);
    const NodeId last = record_add_line(record, ROOT_NODE, audit->line, audit->plies);
    if (audit->line && last != NO_NODE && record->nodes[last].child == NO_NODE)
        record_add_ending(record, last, ENDING_MATE);
    else if (audit->verdict == VERDICT_NOMATE)
        record_add_ending(record, ROOT_NODE, ENDING_NO_MATE);
    return true;
}

bool review_make_record(const Review *review, Record *record) {
    if (!begin_record(review, record))
        return false;
    Buffer text = {0};
    buffer_add(&text, "Audit: ");
    review_summarise(review, &text);
    record_add_comment(record, ROOT_NODE, buffer_text(&text));
    for (int i = 0; i < review->audit->finding_count; i++)
        graft_finding(review, &review->audit->findings[i], record, &text);
    const bool made = !text.failed && !record->failed;
    buffer_free(&text);
    return made;
}
