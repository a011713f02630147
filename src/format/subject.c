#include "format/subject.h"

#include "rules/setup.h"
#include "rules/sfen.h"

bool record_is_game(const Record *record) {
    const Position *pos = &record->start;
    if (pos->hand[SENTE] || pos->hand[GOTE])
        return false;
    // Handicaps take gote's pieces, or sente's once the colours have been swapped.
    const Position start = position_start(pos->rules);
    return pos->side[SENTE] == start.side[SENTE] || pos->side[GOTE] == start.side[GOTE];
}

NodeId record_subject(const Record *record, Format format) {
    const bool has_moves = record_next(record, ROOT_NODE) != NO_NODE;
    if (has_moves && (format == FORMAT_USI || record_is_game(record)))
        return record_main_node(record, INT32_MAX);
    return ROOT_NODE;
}
