#include "report/page/site.h"

#include "format/picture/view.h"
#include "format/text/json.h"
#include "report/page/site_view.h"
#include "report/request/move_sequence.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <string.h>

static Status describe_games(Context *context) {
    Buffer *out = &context->out;
    json_open(out, NULL, '{');
    view_add_games(out, "games");
    json_open(out, "formats", '[');
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        json_open(out, NULL, '{');
        json_add_string(out, "name", format_name(format));
        json_add_string(out, "extension", format_extension(format));
        json_add_bool(out, "holds_moves", format_holds_moves(format));
        json_close(out, '}');
    }
    json_close(out, ']');
    row_close_plain(out);
    return STATUS_OK;
}

// --from gives a new start as SFEN, in place of all but the headers and the rules.
static bool replace_start(Record *record, const char *sfen, Error *error) {
    record_keep_position(record, ROOT_NODE);
    record_remove_header(record, HEADER_LENGTH);
    record->stated_plies = STATED_NOTHING;
    record->last_move = NO_MOVE;
    return sfen_parse(&record->start, record->start.rules, sfen, NULL, error);
}

// Makes `record` the problem's, with the line of --moves. Returns its last node, or NO_NODE.
static NodeId follow_moves(Context *context, const Problem *problem, Record *record) {
    const Options *options = context->options;
    Error *error = &context->error;
    if (!(record_copy(record, problem->record) || error_out_of_memory(error)) ||
        (options->from && !replace_start(record, options->from, error)))
        return NO_NODE;
    const Problem start = problem_at(record, ROOT_NODE, options);
    MoveSequence line = {0};
    NodeId node = NO_NODE;
    if (move_sequence_parse(&line, &start, options->moves ? options->moves : "", error)) {
        node = record_add_line(record, ROOT_NODE, line.moves, line.count);
        if (node == NO_NODE)
            error_out_of_memory(error);
    }
    move_sequence_free(&line);
    return node;
}

typedef void NodeAction(const Problem *problem, Record *record, NodeId node, Buffer *out);

static Status answer(Context *context, const Problem *problem, NodeAction *action) {
    Record record = {0};
    const NodeId node = follow_moves(context, problem, &record);
    if (node != NO_NODE) {
        row_open(problem, &context->out);
        json_open(&context->out, "view", '{');
        action(problem, &record, node, &context->out);
        json_close(&context->out, '}');
        row_close(problem, STATUS_OK, &context->out);
    }
    record_free(&record);
    return status_of(node != NO_NODE);
}

static void show_record(const Problem *problem, Record *record, NodeId node, Buffer *out) {
    (void)node;
    site_add_record(record, out);
    json_add_bool(out, "stands_for_end", problem->node != ROOT_NODE);
    json_open(out, "notes", '[');
    for (NoteKind kind = 0; kind < NOTE_COUNT; kind++)
        if (record->notes[kind])
            json_add_string(out, NULL, record_text(record, record->notes[kind]));
    json_close(out, ']');
}

static void make_main_line(const Problem *problem, Record *record, NodeId node, Buffer *out) {
    for (; node != ROOT_NODE; node = record->nodes[node].parent)
        record_move_first(record, node);
    show_record(problem, record, node, out);
}

static void remove_move(const Problem *problem, Record *record, NodeId node, Buffer *out) {
    if (node != ROOT_NODE)
        record_remove(record, node);
    show_record(problem, record, ROOT_NODE, out);
}

static void show_position(const Problem *problem, Record *record, NodeId node, Buffer *out) {
    (void)problem;
    const Position pos = record_position_at(record, node);
    site_add_position(out, "kifu", record, node);
    json_add_string(out, "sfen", sfen_of(&pos, 1).text);
    json_add_bool(out, "checkmate", position_is_checkmate(&pos));
    Move moves[MAX_MOVES];
    const int count = legal_moves(&pos, moves);
    for (int checks = 0; checks < 2; checks++) {
        json_open(out, checks ? "checks" : "quiet", '[');
        for (int i = 0; i < count; i++)
            if (move_gives_check(&pos, moves[i]) == checks)
                view_add_move(out, NULL, &pos, moves[i], record->nodes[node].move);
        if (!checks && move_is_legal(&pos, MOVE_PASS))
            view_add_move(out, NULL, &pos, MOVE_PASS, NO_MOVE);
        json_close(out, ']');
    }
}

static Status record_each(Context *context, const Problem *problem) {
    return answer(context, problem, show_record);
}

static Status main_line_each(Context *context, const Problem *problem) {
    return answer(context, problem, make_main_line);
}

static Status remove_each(Context *context, const Problem *problem) {
    return answer(context, problem, remove_move);
}

static Status position_each(Context *context, const Problem *problem) {
    return answer(context, problem, show_position);
}

static const OptionId TAKEN[] = {OPT_MOVES,  OPT_FROM,         OPT_GAME, OPT_REST,
                                 OPT_MIRROR, OPT_SWAP_COLOURS, OPT_END};

// With `searches`, a text is read as `solve` reads it.
static const Operation OPERATIONS[] = {
    {"site-games", TAKEN, .run = describe_games},
    {"site-record", TAKEN, .each = record_each, .searches = true},
    {"site-main-line", TAKEN, .each = main_line_each, .searches = true},
    {"site-remove", TAKEN, .each = remove_each, .searches = true},
    {"site-position", TAKEN, .each = position_each},
};

const Operation *site_operation_named(const char *name) {
    for (int i = 0; i < COUNT_OF(OPERATIONS); i++)
        if (strcmp(OPERATIONS[i].name, name) == 0)
            return &OPERATIONS[i];
    return NULL;
}
