#include "cli/repl/sheet.h"

#include <stdlib.h>
#include <string.h>

Collection *collection_new(const char *path) {
    Collection *collection = calloc(1, sizeof *collection);
    if (!collection)
        return NULL;
    collection->holders = 1;
    collection->path = path ? strdup(path) : NULL;
    if (path && !collection->path) {
        free(collection);
        return NULL;
    }
    return collection;
}

bool collection_add(Collection *collection, const Record *record) {
    if (!ARRAY_RESERVE(collection->records, collection->capacity, collection->count + 1))
        return false;
    Record *copy = &collection->records[collection->count++];
    *copy = (Record){0};
    return record_copy(copy, record);
}

Collection *collection_hold(Collection *collection) {
    if (collection)
        collection->holders++;
    return collection;
}

void collection_release(Collection *collection) {
    if (!collection || --collection->holders > 0)
        return;
    for (int i = 0; i < collection->count; i++)
        record_free(&collection->records[i]);
    free(collection->records);
    free(collection->path);
    free(collection);
}

bool sheet_copy(Sheet *copy, const Sheet *sheet) {
    *copy = *sheet;
    copy->record = (Record){0};
    collection_hold(copy->collection);
    if (record_copy(&copy->record, &sheet->record))
        return true;
    sheet_free(copy);
    return false;
}

void sheet_free(Sheet *sheet) {
    record_free(&sheet->record);
    collection_release(sheet->collection);
    *sheet = (Sheet){0};
}

size_t sheet_bytes(const Sheet *sheet) {
    const Record *record = &sheet->record;
    return sizeof *sheet + record->node_capacity * sizeof *record->nodes + record->texts.capacity;
}

NodeId sheet_node_at(const Sheet *sheet, int ply) {
    const Record *record = &sheet->record;
    NodeId node = sheet->cursor.tip;
    while (record->nodes[node].ply > MAX(ply, 0))
        node = record->nodes[node].parent;
    while (record->nodes[node].ply < ply && record_next(record, node) != NO_NODE)
        node = record_next(record, node);
    return node;
}

NodeId sheet_next(const Sheet *sheet, NodeId node) {
    const NodeId next = sheet_node_at(sheet, sheet->record.nodes[node].ply + 1);
    return next == node ? NO_NODE : next;
}

void sheet_go(Sheet *sheet, NodeId node) {
    const RecordNode *nodes = sheet->record.nodes;
    if (nodes[node].ply > nodes[sheet->cursor.tip].ply ||
        sheet_node_at(sheet, nodes[node].ply) != node)
        sheet->cursor.tip = node;
    sheet->cursor.node = node;
}

int sheet_choices(const Sheet *sheet, NodeId node, NodeId *choices, int room) {
    const RecordNode *nodes = sheet->record.nodes;
    int count = 0;
    for (NodeId id = nodes[node].child; id != NO_NODE && count < room; id = nodes[id].sibling)
        if (nodes[id].move != NO_MOVE)
            choices[count++] = id;
    return count;
}

NodeId sheet_variation_head(const Sheet *sheet, NodeId node) {
    const RecordNode *nodes = sheet->record.nodes;
    for (; node != ROOT_NODE; node = nodes[node].parent)
        if (nodes[nodes[node].parent].child != node)
            return node;
    return NO_NODE;
}
