// What the REPL has on its board: a record, a place in it, and where it came from.
#pragma once

#include "rules/record.h"

// The problems of one file or paste. Sheets share it, and the last to let go frees it.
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
} Cursor;

typedef struct {
    Record record; // while it is edited, its start may have the waiting side in check
    Cursor cursor;
    int given_nodes; // nodes with lower ids came with the record
    bool edited;     // since it was loaded or saved
    int typed_moves; // new ones, likewise
    bool has_rest;   // `rest_holder` has every unused piece (残り全部), through any edit
    Color rest_holder;
    long serial;            // changes when another record takes the board
    Collection *collection; // NULL if the record is not from one
    int index;              // within the collection
} Sheet;

// A few moves are only a try, and nobody wants to be asked about those.
static inline bool sheet_is_unsaved(const Sheet *sheet) {
    return sheet->edited || sheet->typed_moves >= 10;
}

// `copy` is overwritten, not freed.
bool sheet_copy(Sheet *copy, const Sheet *sheet);
void sheet_free(Sheet *sheet);
size_t sheet_bytes(const Sheet *sheet);

// The move that follows `node` on the line being followed, or NO_NODE.
NodeId sheet_next(const Sheet *sheet, NodeId node);

// The node of that line at `ply`, or its last if it is shorter.
NodeId sheet_node_at(const Sheet *sheet, int ply);

// Moves the cursor. The line being followed changes only if `node` is not on it.
void sheet_go(Sheet *sheet, NodeId node);

// The moves that the record has after `node`, main line first. Returns how many, up to `room`.
int sheet_choices(const Sheet *sheet, NodeId node, NodeId *choices, int room);

// The first move of the innermost variation that `node` is in; NO_NODE on the main line.
NodeId sheet_variation_head(const Sheet *sheet, NodeId node);
