#include "rules/record.h"

#include "rules/movegen.h"
#include "rules/setup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const RecordNode LONE_NODE = {
    .parent = NO_NODE, .child = NO_NODE, .sibling = NO_NODE, .milliseconds = NO_TIME};

bool record_reset(Record *record, const Position *start) {
    record->start = *start;
    record->last_move = NO_MOVE;
    record->move_number = 1;
    record->stated_plies = STATED_NOTHING;
    record->line = 0;
    memset(record->notes, 0, sizeof record->notes);
    record->header_count = 0;
    buffer_clear(&record->texts);
    record->open_comment = 0;
    record->failed = !ARRAY_RESERVE(record->nodes, record->node_capacity, 1);
    record->node_count = record->failed ? 0 : 1;
    if (!record->failed)
        record->nodes[ROOT_NODE] = LONE_NODE;
    return !record->failed;
}

bool record_copy(Record *copy, const Record *record) {
    if (!record_reset(copy, &record->start))
        return false;
    buffer_add_bytes(&copy->texts, record->texts.data, record->texts.length);
    copy->failed = record->failed || copy->texts.failed ||
                   !ARRAY_RESERVE(copy->nodes, copy->node_capacity, record->node_count) ||
                   !ARRAY_RESERVE(copy->headers, copy->header_capacity, record->header_count);
    if (copy->failed)
        return false;
    for (int i = 0; i < record->node_count; i++)
        copy->nodes[i] = record->nodes[i];
    for (int i = 0; i < record->header_count; i++)
        copy->headers[i] = record->headers[i];
    memcpy(copy->notes, record->notes, sizeof copy->notes);
    copy->node_count = record->node_count;
    copy->header_count = record->header_count;
    copy->last_move = record->last_move;
    copy->move_number = record->move_number;
    copy->stated_plies = record->stated_plies;
    copy->line = record->line;
    return true;
}

void record_free(Record *record) {
    free(record->headers);
    free(record->nodes);
    buffer_free(&record->texts);
    *record = (Record){0};
}

TextId record_add_text(Record *record, const char *text, size_t length) {
    Buffer *texts = &record->texts;
    buffer_add_char(texts, '\0'); // ends the text before, and keeps id 0 free
    const size_t id = texts->length;
    record->open_comment = 0;
    buffer_add_bytes(texts, text, length);
    record->failed |= texts->failed || texts->length > UINT32_MAX;
    return record->failed ? 0 : (TextId)id;
}

static TextId add_string(Record *record, const char *text) {
    return record_add_text(record, text, strlen(text));
}

static RecordHeader *find_header(const Record *record, const char *key) {
    for (int i = 0; i < record->header_count; i++)
        if (strcmp(record_text(record, record->headers[i].key), key) == 0)
            return &record->headers[i];
    return NULL;
}

const char *record_header(const Record *record, const char *key) {
    const RecordHeader *header = find_header(record, key);
    return header ? record_text(record, header->value) : "";
}

void record_add_header(Record *record, const char *key, const char *value) {
    RecordHeader header = {.key = add_string(record, key)};
    header.value = add_string(record, value);
    record->failed |=
        !ARRAY_RESERVE(record->headers, record->header_capacity, record->header_count + 1);
    if (!record->failed)
        record->headers[record->header_count++] = header;
}

void record_set_header(Record *record, const char *key, const char *value) {
    RecordHeader *header = find_header(record, key);
    if (header)
        header->value = add_string(record, value);
    else
        record_add_header(record, key, value);
}

void record_set_number(Record *record, const char *key, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    record_set_header(record, key, text);
}

void record_remove_header(Record *record, const char *key) {
    int kept = 0;
    for (int i = 0; i < record->header_count; i++)
        if (strcmp(record_text(record, record->headers[i].key), key) != 0)
            record->headers[kept++] = record->headers[i];
    record->header_count = kept;
}

const char *record_id(const Record *record) {
    return record_header(record, HEADER_ID);
}

const char *record_title(const Record *record) {
    const char *title = record_header(record, HEADER_TITLE);
    return *title ? title : record_header(record, "表題");
}

NodeId record_add_node(Record *record, NodeId parent, Move move, Ending ending) {
    record->failed |= record->node_count == INT_MAX ||
                      !ARRAY_RESERVE(record->nodes, record->node_capacity, record->node_count + 1);
    if (record->failed || parent == NO_NODE)
        return NO_NODE;
    RecordNode *nodes = record->nodes;
    const NodeId id = record->node_count++;
    nodes[id] = LONE_NODE;
    nodes[id].parent = parent;
    nodes[id].ply = nodes[parent].ply + 1;
    nodes[id].move = move;
    nodes[id].ending = (uint8_t)ending;
    NodeId *link = &nodes[parent].child;
    while (*link != NO_NODE)
        link = &nodes[*link].sibling;
    *link = id;
    return id;
}

static NodeId find_child(const Record *record, NodeId parent, Move move, Ending ending) {
    const RecordNode *nodes = record->nodes;
    NodeId id = parent == NO_NODE || record->node_count == 0 ? NO_NODE : nodes[parent].child;
    while (id != NO_NODE && (nodes[id].move != move || nodes[id].ending != ending))
        id = nodes[id].sibling;
    return id;
}

NodeId record_find_move(const Record *record, NodeId parent, Move move) {
    return find_child(record, parent, move, ENDING_NONE);
}

static NodeId find_or_add(Record *record, NodeId parent, Move move, Ending ending) {
    const NodeId found = find_child(record, parent, move, ending);
    return found != NO_NODE ? found : record_add_node(record, parent, move, ending);
}

NodeId record_add_move(Record *record, NodeId parent, Move move) {
    return find_or_add(record, parent, move, ENDING_NONE);
}

NodeId record_add_ending(Record *record, NodeId parent, Ending ending) {
    return find_or_add(record, parent, NO_MOVE, ending);
}

NodeId record_add_line(Record *record, NodeId parent, const Move *moves, int count) {
    for (int i = 0; i < count; i++)
        parent = record_add_move(record, parent, moves[i]);
    return parent;
}

// Only the newest text can grow, so an older comment is first copied to the end.
static TextId reopen_comment(Record *record, NodeId node) {
    Buffer *texts = &record->texts;
    const TextId old = record->nodes[node].comment;
    if (old == record->open_comment)
        return old;
    const size_t length = strlen(texts->data + old);
    record->failed |= !ARRAY_RESERVE(texts->data, texts->capacity, texts->length + length + 2);
    return record->failed ? old : record_add_text(record, texts->data + old, length);
}

void record_add_comment(Record *record, NodeId node, const char *text) {
    if (node == NO_NODE || record->failed)
        return;
    TextId *comment = &record->nodes[node].comment;
    if (*comment) {
        *comment = reopen_comment(record, node);
        buffer_add_char(&record->texts, '\n');
        buffer_add(&record->texts, text);
        record->failed |= record->texts.failed;
    } else {
        *comment = add_string(record, text);
    }
    record->open_comment = *comment;
}

void record_truncate(Record *record, NodeId node) {
    record->nodes[node].child = NO_NODE;
}

void record_remove(Record *record, NodeId node) {
    NodeId *link = &record->nodes[record->nodes[node].parent].child;
    while (*link != node)
        link = &record->nodes[*link].sibling;
    *link = record->nodes[node].sibling;
}

void record_move_first(Record *record, NodeId node) {
    RecordNode *parent = &record->nodes[record->nodes[node].parent];
    record_remove(record, node);
    record->nodes[node].sibling = parent->child;
    parent->child = node;
}

NodeId record_main_node(const Record *record, int ply) {
    NodeId node = ROOT_NODE;
    for (; ply > 0 && record_next(record, node) != NO_NODE; ply--)
        node = record_next(record, node);
    return node;
}

int record_length(const Record *record) {
    return record->nodes[record_main_node(record, INT_MAX)].ply;
}

Ending record_ending(const Record *record) {
    const NodeId last = record->nodes[record_main_node(record, INT_MAX)].child;
    return last == NO_NODE ? ENDING_NONE : (Ending)record->nodes[last].ending;
}

int record_main_line(const Record *record, Move *moves, int room) {
    int count = 0;
    for (NodeId node = record_next(record, ROOT_NODE); node != NO_NODE && count < room;
         node = record_next(record, node))
        moves[count++] = record->nodes[node].move;
    return count;
}

// Links lead upward, so the path is gathered a stretch at a time; that needs no allocation.
Position record_position_at(const Record *record, NodeId node) {
    enum { STRETCH = 2048 };
    const RecordNode *nodes = record->nodes;
    Position pos = record->start;
    for (int done = 0; done < nodes[node].ply; done += STRETCH) {
        Move moves[STRETCH] = {NO_MOVE};
        for (NodeId id = node; nodes[id].ply > done; id = nodes[id].parent)
            if (nodes[id].ply <= done + STRETCH)
                moves[nodes[id].ply - done - 1] = nodes[id].move;
        for (int i = 0; i < STRETCH && moves[i] != NO_MOVE; i++)
            position_play(&pos, moves[i]);
    }
    return pos;
}

void record_keep_position(Record *record, NodeId node) {
    if (record->nodes[node].ending != ENDING_NONE)
        node = record->nodes[node].parent;
    const RecordNode kept = record->nodes[node];
    record->start = record_position_at(record, node);
    record->move_number += kept.ply;
    record->nodes[ROOT_NODE] = LONE_NODE;
    record->nodes[ROOT_NODE].comment = kept.comment;
    record->node_count = 1;
    if (kept.ply > 0) {
        record->last_move = kept.move;
        record->stated_plies = STATED_NOTHING;
        record_remove_header(record, HEADER_LENGTH);
    }
}

void record_mirror(Record *record) {
    record->start = position_mirrored(&record->start);
    record->last_move = move_mirrored(record->start.rules, record->last_move);
    for (int id = 0; id < record->node_count; id++)
        record->nodes[id].move = move_mirrored(record->start.rules, record->nodes[id].move);
}

void record_swap_colors(Record *record) {
    static const char *const PLAYERS[] = {HEADER_SENTE, HEADER_GOTE,  "下手",
                                          "上手",       "先手省略名", "後手省略名"};
    record->start = position_colors_swapped(&record->start);
    record->last_move = move_colors_swapped(record->start.rules, record->last_move);
    for (int id = 0; id < record->node_count; id++)
        record->nodes[id].move = move_colors_swapped(record->start.rules, record->nodes[id].move);
    for (int i = 0; i < record->header_count; i++) {
        TextId *key = &record->headers[i].key;
        for (int player = 0; player < COUNT_OF(PLAYERS); player++)
            if (strcmp(record_text(record, *key), PLAYERS[player]) == 0) {
                *key = add_string(record, PLAYERS[player ^ 1]);
                break;
            }
    }
}
