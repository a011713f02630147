// What the REPL has on its board: a record, a place in it, and where it came from.
#pragma once

#include "rules/record.h"

// The problems of one file or paste. Documents share it, and the last to let go frees it.
typedef struct {
    Record *records;
    int count;
    size_t capacity;
    char *path; // NULL for a paste
    int ply;    // where each opens, as --ply has it
    int holders;
} Collection;

// With one holder. NULL if out of memory.
Collection *collection_new(const char *path);

// Adds a copy, which has none of the spare room that reading leaves.
bool collection_add(Collection *collection, const Record *record);

// Both take NULL.
Collection *collection_hold(Collection *collection);
void collection_release(Collection *collection);

typedef struct {
    NodeId node; // on the board
    NodeId tip;  // `node` or a node under it: stepping forward leads there, then along main lines
} DocumentCursor;

// The line that edits carry over: see intended_line.h.
typedef struct {
    Record record; // the whole line, from the diagram that it was made for; {0} if there is none
    NodeId end;    // what the document's main line ends with, for as long as it is this line
    bool is_given; // it came with the record
} IntendedLine;

typedef struct {
    Record record; // while it is edited, its start may have the waiting side in check
    DocumentCursor cursor;
    IntendedLine intended;
    int given_nodes; // nodes with lower ids came with the record
    bool edited;     // since it was loaded or saved
    int typed_moves; // new ones, likewise
    bool has_rest;   // `rest_holder` has every unused piece (残り全部), through any edit
    Color rest_holder;
    long serial;            // changes when another record takes the board
    Collection *collection; // NULL if the record is not from one
    int index;              // within the collection
} Document;

// A few moves are only a try, and nobody wants to be asked about those.
static inline bool document_is_unsaved(const Document *document) {
    return document->edited || document->typed_moves >= 10;
}

static inline bool document_has_intended_line(const Document *document) {
    return document->intended.record.node_count > 0;
}

// `copy` is overwritten, not freed.
bool document_copy(Document *copy, const Document *document);
void document_free(Document *document);
size_t document_bytes(const Document *document);

// The move that follows `node` on the line being followed, or NO_NODE.
NodeId document_next(const Document *document, NodeId node);

// The node of that line at `ply`, or its last if it is shorter.
NodeId document_node_at(const Document *document, int ply);

// Moves the cursor. The line being followed changes only if `node` is not on it.
void document_go(Document *document, NodeId node);

// The moves that the record has after `node`, main line first. Returns how many, up to `room`.
int document_choices(const Document *document, NodeId node, NodeId *choices, int room);

// The first move of the innermost variation that `node` is in; NO_NODE on the main line.
NodeId document_variation_head(const Document *document, NodeId node);
