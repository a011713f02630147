#include "format/round_trip.h"

#include "rules/setup.h"

#include <string.h>

static bool same_text(const Record *a, TextId in_a, const Record *b, TextId in_b) {
    return strcmp(record_text(a, in_a), record_text(b, in_b)) == 0;
}

static const char *node_difference(const Record *record, NodeId id, const Record *copy,
                                   NodeId copy_id, Dropped dropped) {
    const RecordNode *a = &record->nodes[id];
    const RecordNode *b = &copy->nodes[copy_id];
    if (a->move != b->move || (a->ending != b->ending && !(dropped & DROPPED_ENDING)))
        return "a move or an ending";
    if (MAX(a->milliseconds, 0) != MAX(b->milliseconds, 0) && !(dropped & DROPPED_TIMES))
        return "a time";
    if (!same_text(record, a->comment, copy, b->comment) && !(dropped & DROPPED_COMMENTS))
        return "a comment";
    if (!same_text(record, a->bookmark, copy, b->bookmark) && !(dropped & DROPPED_BOOKMARKS))
        return "a bookmark";
    return NULL;
}

static const char *tree_difference(const Record *record, NodeId id, const Record *copy,
                                   NodeId copy_id, Dropped dropped) {
    for (; id != NO_NODE; id = record->nodes[id].child, copy_id = copy->nodes[copy_id].child) {
        if (copy_id == NO_NODE)
            return dropped & (record->nodes[id].ending ? DROPPED_ENDING : DROPPED_MOVES)
                       ? NULL
                       : "the end of a line";
        const char *lost = node_difference(record, id, copy, copy_id, dropped);
        if (!lost && !(dropped & DROPPED_VARIATIONS))
            lost = tree_difference(record, record->nodes[id].sibling, copy,
                                   copy->nodes[copy_id].sibling, dropped);
        if (lost)
            return lost;
    }
    return copy_id == NO_NODE ? NULL : "nothing, but it has gained a move";
}

const char *record_difference(const Record *record, const Record *copy, Dropped dropped,
                              bool exact) {
    dropped |= exact ? 0 : DROPPED_COMMENTS | DROPPED_BOOKMARKS | DROPPED_HEADERS;
    if (!position_equal(&record->start, &copy->start))
        return "the start position";
    if (record->move_number != copy->move_number && !(dropped & DROPPED_MOVE_NUMBER))
        return "the move number";
    for (int i = 0; i < record->header_count && !(dropped & DROPPED_HEADERS); i++) {
        const char *key = record_text(record, record->headers[i].key);
        if (strcmp(record_header(record, key), record_header(copy, key)) != 0)
            return "a header";
    }
    return tree_difference(record, ROOT_NODE, copy, ROOT_NODE, dropped);
}

static bool reads_back(const Record *record, const Buffer *text, Dropped dropped, bool exact,
                       Error *error) {
    const ReadOptions options = {
        .game = dropped & DROPPED_GAME ? game_of(record->start.rules->game.id) : NULL};
    Reader *reader = reader_open_text(text->data, text->length, &options, error);
    Record copy = {0};
    bool same = reader != NULL;
    for (int i = 0; i < 2 && same; i++) {
        error_set(error, "a record is missing");
        same = reader_next(reader, &copy, error) == READ_RECORD;
        const char *lost = same ? record_difference(record, &copy, dropped, exact) : NULL;
        if (lost)
            same = error_set(error, "record %d has lost %s", i + 1, lost);
    }
    if (same && reader_next(reader, &copy, error) != READ_END)
        same = error_set(error, "there is a third record");
    record_free(&copy);
    reader_close(reader);
    return same;
}

bool survives_round_trip(const Record *record, Format format, bool exact, Error *error) {
    Buffer text = {0};
    Dropped dropped = 0;
    const bool written = writer_add(format, (WriteOptions){0}, record, 0, &text, &dropped, error) &&
                         writer_add(format, (WriteOptions){0}, record, 1, &text, &dropped, error);
    const bool survives = written ? reads_back(record, &text, dropped, exact, error)
                                  : strstr(error->message, "cannot hold") != NULL;
    buffer_free(&text);
    return survives;
}
