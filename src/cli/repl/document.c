#include "cli/repl/document.h"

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

bool document_copy(Document *copy, const Document *document) {
    *copy = *document;
    copy->record = copy->intended.record = (Record){0};
    collection_hold(copy->collection);
    if (record_copy(&copy->record, &document->record) &&
        (!document_has_intended_line(document) ||
         record_copy(&copy->intended.record, &document->intended.record)))
        return true;
    document_free(copy);
    return false;
}

void document_free(Document *document) {
    record_free(&document->record);
    record_free(&document->intended.record);
    collection_release(document->collection);
    *document = (Document){0};
}

size_t document_bytes(const Document *document) {
    const Record *record = &document->record;
    const size_t nodes = record->node_capacity + document->intended.record.node_capacity;
    return sizeof *document + nodes * sizeof *record->nodes + record->texts.capacity;
}

NodeId document_node_at(const Document *document, int ply) {
    const Record *record = &document->record;
    NodeId node = document->cursor.tip;
    while (record->nodes[node].ply > MAX(ply, 0))
        node = record->nodes[node].parent;
    while (record->nodes[node].ply < ply && record_next(record, node) != NO_NODE)
        node = record_next(record, node);
    return node;
}

NodeId document_next(const Document *document, NodeId node) {
    const NodeId next = document_node_at(document, document->record.nodes[node].ply + 1);
    return next == node ? NO_NODE : next;
}

void document_go(Document *document, NodeId node) {
    const RecordNode *nodes = document->record.nodes;
    if (nodes[node].ply > nodes[document->cursor.tip].ply ||
        document_node_at(document, nodes[node].ply) != node)
        document->cursor.tip = node;
    document->cursor.node = node;
}

int document_choices(const Document *document, NodeId node, NodeId *choices, int room) {
    const RecordNode *nodes = document->record.nodes;
    int count = 0;
    for (NodeId id = nodes[node].child; id != NO_NODE && count < room; id = nodes[id].sibling)
        if (nodes[id].move != NO_MOVE)
            choices[count++] = id;
    return count;
}

NodeId document_variation_head(const Document *document, NodeId node) {
    const RecordNode *nodes = document->record.nodes;
    for (; node != ROOT_NODE; node = nodes[node].parent)
        if (nodes[nodes[node].parent].child != node)
            return node;
    return NO_NODE;
}
