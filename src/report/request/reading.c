#include "report/request/reading.h"

#include "format/subject.h"
#include "rules/attacks.h"
#include "rules/movegen.h"

ReadOptions reading_options(const Context *context) {
    ReadOptions read = context->options->read;
    read.keeps_bad_lines = context->operation->takes_bad_lines;
    if (context->operation->plays_back)
        read.playback = context->options->moves ? PLAYBACK_OTHER_MOVES : PLAYBACK_OWN_MOVES;
    return read;
}

static NodeId default_node(const Context *context, const Record *record, Format format) {
    if (context->operation->whole_records && !context->options->moves)
        return ROOT_NODE;
    const NodeId node = record_subject(record, format);
    if (node == ROOT_NODE || !context->operation->searches || record_is_game(record))
        return node;
    // There is nothing to search for after a mate, so this USI line is a problem with its answer.
    const Position end = record_position_at(record, node);
    // With two kings, going on from its last check would make the defender the attacker.
    const bool has_two_kings = end.king[SENTE] != NO_SQUARE && end.king[GOTE] != NO_SQUARE;
    const bool turns_tables = has_two_kings && !context->options->read.has_attacker;
    return position_is_checkmate(&end) || (turns_tables && position_has_only_blocks(&end))
               ? ROOT_NODE
               : node;
}

bool problem_of_record(Problem *problem, const Context *context, Record *record, Format format,
                       Error *error) {
    const Options *options = context->options;
    const NodeId node = options->given[OPT_PLY] ? record_main_node(record, options->ply)
                                                : default_node(context, record, format);
    if (options->ply != PLY_END && record->nodes[node].ply < options->ply)
        return error_set(error, "there is no ply %d: the record ends at ply %d", options->ply,
                         record->nodes[node].ply);
    if (options->read.has_turn) {
        const Position as_written = record_position_at(record, node);
        if (!position_check_turn(&as_written, options, error))
            return false;
    }
    if (options->mirror)
        record_mirror(record);
    if (options->swap_colours)
        record_swap_colors(record);
    *problem = problem_at(record, node, options);
    return !record->failed || error_out_of_memory(error);
}

bool reading_is_in_list(const Reader *reader, long count) {
    const Format format = reader_format(reader);
    return count > 1 || format == FORMAT_SFEN || format == FORMAT_USI;
}

void problem_add_id(const Problem *problem, const char *own_id, bool is_in_list, Buffer *out) {
    if (*own_id)
        buffer_add(out, own_id);
    else
        problem_add_place(problem, is_in_list ? problem->line : 0, out);
}

void reading_add_notes(Context *context, const Problem *problem, bool *has_named_rest) {
    const Operation *operation = context->operation;
    for (NoteKind kind = 0; problem->record && kind < NOTE_COUNT; kind++) {
        const TextId note = problem->record->notes[kind];
        if (!note)
            continue;
        if (kind == NOTE_UNUSED_PIECES) {
            if (*has_named_rest ||
                !(operation->searches || operation->judges_mate || context->judges_mate))
                continue;
            *has_named_rest = true;
        }
        context_note(context, problem, "%s", record_text(problem->record, note));
    }
}
