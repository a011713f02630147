#include "cli/line.h"

#include "rules/movegen.h"

#include <stdlib.h>

static bool line_add(Line *line, Move move, Error *error) {
    if (!ARRAY_RESERVE(line->moves, line->capacity, line->count + 1))
        return error_out_of_memory(error);
    line->moves[line->count++] = move;
    return true;
}

bool line_parse(Line *line, const Problem *problem, const char *text, Error *error) {
    Position pos = problem->pos;
    const Record *record = problem->record;
    Move previous =
        problem->node == ROOT_NODE ? record->last_move : record->nodes[problem->node].move;
    for (size_t length; (length = move_split(&text)) > 0; text += length) {
        Error cause;
        const ParsedMove parsed = move_parse(&pos, previous, text, length, &cause);
        line->breaks_off = parsed.status == PARSED_ILLEGAL;
        if (parsed.status != PARSED_LEGAL)
            return error_set(error, "move %d: %s", line->count + 1, cause.message);
        if (!line_add(line, parsed.move, error))
            return false;
        position_play(&pos, parsed.move);
        previous = parsed.move;
    }
    return true;
}

bool line_from_record(Line *line, const Problem *problem, Error *error) {
    const Record *record = problem->record;
    for (NodeId node = problem->node; (node = record_next(record, node)) != NO_NODE;)
        if (!line_add(line, record->nodes[node].move, error))
            return false;
    return true;
}

void line_free(Line *line) {
    free(line->moves);
    *line = (Line){0};
}
