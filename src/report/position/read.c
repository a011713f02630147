// The library's `read`: each record as a row, with its start, its headers and its main line.

#include "format/text/json.h"
#include "report/operation.h"
#include "report/request/move_sequence.h"

static void add_headers(const Record *record, Buffer *out) {
    json_open(out, "headers", '[');
    for (int i = 0; i < record->header_count; i++) {
        json_open(out, NULL, '[');
        json_add_string(out, NULL, record_text(record, record->headers[i].key));
        json_add_string(out, NULL, record_text(record, record->headers[i].value));
        json_close(out, ']');
    }
    json_close(out, ']');
}

static Status read_each(Context *context, const Problem *problem) {
    Buffer *out = &context->out;
    MoveSequence line = {0};
    const Status status = status_of(move_sequence_from_record(&line, problem, &context->error));
    row_open(problem, out);
    row_add_moves(out, "line", problem->pos.rules, line.moves, line.count);
    row_add_notated(out, context->options, &problem->pos, line.moves, line.count, MOVES_IN_TURN);
    row_add_stated(problem, out);
    add_headers(problem->record, out);
    json_add_integer(out, "file_line", problem->line);
    move_sequence_free(&line);
    return row_close(problem, status, out);
}

const Operation READ_OPERATION = {
    "read",
    OPTIONS(OPT_NOTATION, OPT_QUIET, OPT_TURN, OPT_ATTACKER, OPT_REST, OPT_PLY, OPT_MIRROR,
            OPT_SWAP_COLOURS, OPT_ENCODING, RULE_OPTIONS),
    .each = read_each,
    .whole_records = true,
    .plays_back = true,
};
