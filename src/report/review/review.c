// `review`: a game's events in words, as JSON, or as comments and variations in its record.

#include "format/text/json.h"
#include "report/length_text.h"
#include "report/operation.h"
#include "report/page/site_view.h"
#include "report/review/events.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

typedef struct {
    const Review *review;
    const Record *record;
    const Options *options;
    bool is_whole;
    int open;
} ReviewReport;

static bool is_open(const Event *event) {
    return event->kind >= OPEN_MATE;
}

static bool is_threat(const Event *event) {
    return event->kind == EVENT_THREATMATE || event->kind == EVENT_BRINKMATE;
}

// The position in which the event's defences are played.
static Position defending(const Event *event) {
    return is_threat(event) ? position_after(&event->pos, event->played) : event->pos;
}

static void add_kind(const Event *event, Buffer *out) {
    const char *side = side_term(event->pos.turn);
    switch (event->kind) {
    case EVENT_MATE:
        buffer_printf(out, _("%s has a mate"), side);
        break;
    case EVENT_MISSED_MATE:
        buffer_printf(out, _("%s MISSED a mate"), side);
        break;
    case EVENT_THREATMATE:
        buffer_printf(out, _("%s threatens mate (詰めろ)"), side);
        break;
    case EVENT_BRINKMATE:
        buffer_printf(out, _("%s makes brinkmate (必至)"), side);
        break;
    case EVENT_MISSED_DEFENCE:
        buffer_printf(out, _("%s MISSED a defence, and is mated"), side);
        break;
    case OPEN_MATE:
        buffer_printf(out, _("left open: whether %s has a mate"), side);
        break;
    case OPEN_MISSED_MATE:
        buffer_printf(out, _("left open: whether %s keeps the mate"), side);
        break;
    case OPEN_THREATMATE:
        buffer_printf(out, _("left open: whether %s threatens mate"), side);
        break;
    case OPEN_BRINKMATE:
        buffer_printf(out, _("left open: whether %s makes brinkmate"), side);
        break;
    case OPEN_MISSED_DEFENCE:
        buffer_printf(out, _("left open: whether %s missed a defence"), side);
        break;
    }
}

static void add_headline(const ReviewReport *report, const Event *event, Buffer *out) {
    add_kind(event, out);
    if (is_open(event) || event->plies == 0)
        return;
    buffer_printf(out, _(": mate in %s, "),
                  length_text(event->plies, event->longest, event->shortest).text);
    line_text(&event->start, review_line(report->review, event), event->plies,
              report->options->notation, out);
}

static void add_words(const ReviewReport *report, const Event *event, Buffer *out) {
    add_headline(report, event, out);
    if (is_open(event) || event->defence_count == 0)
        return;
    const Position pos = defending(event);
    buffer_add(out, _("; defences include"));
    for (int i = 0; i < event->defence_count; i++)
        buffer_printf(out, " %s",
                      move_text(&pos, event->defences[i], NO_MOVE, report->options->notation).text);
}

static void add_summary(const ReviewReport *report, Buffer *out) {
    const int found = (int)report->review->count - report->open;
    buffer_printf(out, n_("%d event", "%d events", found), found);
    if (report->open > 0)
        buffer_printf(out, _(", and %d left open by the limits"), report->open);
    if (!report->is_whole)
        buffer_add(out, _("; the review was stopped before the end"));
}

static void add_text(const ReviewReport *report, const Problem *problem, Buffer *out) {
    problem_add_label(problem, out);
    add_summary(report, out);
    buffer_add_char(out, '\n');
    for (size_t i = 0; i < report->review->count; i++) {
        const Event *event = &report->review->events[i];
        const RecordNode *node = &report->record->nodes[event->node];
        buffer_printf(out, "%4d ", node->ply + 1);
        if (event->played != NO_MOVE)
            buffer_printf(
                out, "%s ",
                move_text(&event->pos, event->played, node->move, report->options->notation).text);
        add_words(report, event, out);
        buffer_add_char(out, '\n');
    }
}

static void add_json_event(const ReviewReport *report, const Event *event, Buffer *out) {
    static const char *const KINDS[] = {"mate", "missed-mate", "threatmate", "brinkmate",
                                        "missed-defence"};
    const Rules *rules = event->pos.rules;
    json_open(out, NULL, '{');
    json_add_integer(out, "ply", report->record->nodes[event->node].ply);
    json_add_string(out, "side", side_name(event->pos.turn));
    json_add_string(out, "kind", KINDS[event->kind % OPEN_MATE]);
    if (event->played != NO_MOVE)
        json_add_string(out, "played", usi_move(rules, event->played).text);
    if (!is_open(event)) {
        row_add_moves(out, "line", rules, review_line(report->review, event), event->plies);
        row_add_notated(out, report->options, &event->start, review_line(report->review, event),
                        event->plies, MOVES_IN_TURN);
        json_add_bool(out, "shortest", event->shortest);
        if (event->defence_count > 0)
            row_add_moves(out, "defences", rules, event->defences, event->defence_count);
    }
    json_close(out, '}');
}

static void add_json(const ReviewReport *report, Buffer *out) {
    for (int open = 0; open < 2; open++) {
        json_open(out, open ? "open" : "events", '[');
        for (size_t i = 0; i < report->review->count; i++)
            if (is_open(&report->review->events[i]) == open)
                add_json_event(report, &report->review->events[i], out);
        json_close(out, ']');
    }
    json_add_bool(out, "whole", report->is_whole);
    json_add_integer(out, "nodes", (int64_t)report->review->nodes);
    json_add_decimal(out, "seconds", report->review->seconds);
}

// The game must not seem to go on where it ended.
static NodeId add_variation(Record *record, NodeId node, const Move *moves, int count) {
    const NodeId end = record_main_node(record, PLY_END);
    for (int i = 0; i < count && node != NO_NODE; i++) {
        if (node == end && record->nodes[node].child == NO_NODE)
            record_add_ending(record, node, ENDING_INTERRUPTED);
        node = record_add_move(record, node, moves[i]);
    }
    return node;
}

static void annotate(const ReviewReport *report, const Event *event, Record *record, Buffer *text) {
    const NodeId next = record_next(report->record, event->node);
    const NodeId played = next == NO_NODE ? event->node : next;
    const Move *line = review_line(report->review, event);
    buffer_clear(text);
    add_words(report, event, text);
    record_add_comment(record, played, buffer_text(text));
    // A missed defence's mate is the next event's variation.
    if (event->kind == EVENT_MATE || event->kind == EVENT_MISSED_MATE)
        add_variation(record, event->node, line, event->plies);
    for (int i = 0; event->kind == EVENT_MISSED_DEFENCE && i < event->defence_count; i++)
        record_add_comment(record, add_variation(record, event->node, &event->defences[i], 1),
                           _("This meets the threat."));
}

// With --to it is the output, and for the site it goes into the row.
static Status write_record(Context *context, const Problem *problem, const ReviewReport *report) {
    Record record = {0};
    Buffer text = {0};
    Status status = STATUS_OK;
    const bool is_copied = record_copy(&record, problem->record);
    for (size_t i = 0; is_copied && i < report->review->count; i++)
        annotate(report, &report->review->events[i], &record, &text);
    buffer_clear(&text);
    add_summary(report, &text);
    if (!is_copied || record.failed || text.failed) {
        status = context_fail(context, "out of memory");
    } else if (context->options->site_view) {
        buffer_clear(&text);
        add_text(report, problem, &text);
        site_add_answer(&record, &text, &context->out);
    } else {
        if (report->open > 0 || !report->is_whole)
            context_note(context, problem, "%s", buffer_text(&text));
        status = context_write_record(context, &record, problem->index);
    }
    buffer_free(&text);
    record_free(&record);
    return status;
}

static Status write_review(Context *context, const Problem *problem, const Review *review,
                           Status status) {
    const Options *options = context->options;
    ReviewReport report = {review, problem->record, options, status == STATUS_OK};
    for (size_t i = 0; i < review->count; i++)
        report.open += is_open(&review->events[i]);
    if (report.open > 0)
        status = STATUS_UNKNOWN;
    context->outcome = status == STATUS_OK ? N_("reviewed") : N_("with open questions");
    if (options->given[OPT_TO])
        return status_worse(status, write_record(context, problem, &report));
    if (!options->json) {
        add_text(&report, problem, &context->out);
        return status;
    }
    row_open(problem, &context->out);
    add_json(&report, &context->out);
    if (options->site_view)
        status = status_worse(status, write_record(context, problem, &report));
    return row_close(problem, status, &context->out);
}

static Status review_each(Context *context, const Problem *problem) {
    Review review = {0};
    Problem game = *problem;
    // The REPL's cursor is often at the end, and it is the game that is meant.
    if (context->is_interactive) {
        game.node = ROOT_NODE;
        game.pos = problem->record->start;
    }
    Status status = review_game(&review, context, &game);
    if (status != STATUS_ERROR)
        status = write_review(context, &game, &review, status);
    review_free(&review);
    return status;
}

const Operation REVIEW_OPERATION = {
    "review",
    OPTIONS(SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO, BATCH_OPTIONS, INPUT_OPTIONS),
    .each = review_each,
    .searches = true,
    .whole_records = true,
    .one_json_row = true,
    .writes_comments = true,
};
