// Undo and redo: what the document was before each change.
#pragma once

#include "cli/repl/document.h"
#include "format/text/text.h"

typedef enum {
    CHANGE_STEPS,       // a run of single steps along a line
    CHANGE_JUMP,        // any other move of the cursor
    CHANGE_RECORD,      // a move or an edit
    CHANGE_REPLACEMENT, // another record took the board
} ChangeKind;

typedef struct {
    ChangeKind kind;
    Document document; // for the first two kinds, only its cursor
    Excerpt label;     // the line that was typed
} Change;

typedef struct {
    Change *changes;
    size_t count, capacity, bytes;
} ChangeStack;

// Starts as {0}. When it grows too large the oldest changes go, but never a replaced document that
// has unsaved edits.
typedef struct {
    ChangeStack done, undone;
} Journal;

// Call before changing the document. False if out of memory.
bool journal_note(Journal *journal, const Document *document, ChangeKind kind, const char *label);

// Both return the change, which lasts until the next call, or NULL if there is none to be made.
const Change *journal_undo(Journal *journal, Document *document);
const Change *journal_redo(Journal *journal, Document *document);

// Did the change put aside a document with edits that were never saved?
bool change_holds_edits(const Change *change);

void journal_free(Journal *journal);
