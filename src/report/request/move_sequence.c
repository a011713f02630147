#include "report/request/move_sequence.h"

#include "rules/movegen.h"

#include <stdlib.h>

static bool move_sequence_add(MoveSequence *line, Move move, Error *error) {
    if (!ARRAY_RESERVE(line->moves, line->capacity, line->count + 1))
        return error_out_of_memory(error);
    line->moves[line->count++] = move;
    return true;
}

bool move_sequence_parse(MoveSequence *line, const Problem *problem, const char *text,
                         Error *error) {
    Position pos = problem->pos;
    const Record *record = problem->record;
    Move previous =
        problem->node == ROOT_NODE ? record->last_move : record->nodes[problem->node].move;
    for (size_t length; (length = move_split(&text)) > 0; text += length) {
        const ParsedMove parsed = move_parse(&pos, previous, text, length, error);
        line->breaks_off = parsed.status == PARSED_ILLEGAL;
        if (parsed.status != PARSED_LEGAL)
            return error_prefix(error, "move %d", line->count + 1);
        if (!move_sequence_add(line, parsed.move, error))
            return false;
        position_play(&pos, parsed.move);
        previous = parsed.move;
    }
    return true;
}

bool move_sequence_from_record(MoveSequence *line, const Problem *problem, Error *error) {
    const Record *record = problem->record;
    for (NodeId node = problem->node; (node = record_next(record, node)) != NO_NODE;)
        if (!move_sequence_add(line, record->nodes[node].move, error))
            return false;
    return true;
}

void move_sequence_free(MoveSequence *line) {
    free(line->moves);
    *line = (MoveSequence){0};
}
