#include "cli/repl/journal.h"

#include "base/resources.h"

#include <stdlib.h>

#define MAX_JOURNAL_BYTES (32 * MIB)

static bool moves_cursor_only(ChangeKind kind) {
    return kind == CHANGE_STEPS || kind == CHANGE_JUMP;
}

bool change_holds_edits(const Change *change) {
    return change->kind == CHANGE_REPLACEMENT && document_is_unsaved(&change->document);
}

static void stack_clear(ChangeStack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        document_free(&stack->changes[i].document);
    stack->count = stack->bytes = 0;
}

// The stack must have room.
static Change *stack_push(ChangeStack *stack, const Change *change) {
    stack->bytes += document_bytes(&change->document);
    stack->changes[stack->count] = *change;
    return &stack->changes[stack->count++];
}

static void stack_trim(ChangeStack *stack) {
    if (stack->bytes <= MAX_JOURNAL_BYTES)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < stack->count; i++) {
        Change *change = &stack->changes[i];
        if (stack->bytes > MAX_JOURNAL_BYTES && i + 1 < stack->count &&
            !change_holds_edits(change)) {
            stack->bytes -= document_bytes(&change->document);
            document_free(&change->document);
        } else {
            stack->changes[kept++] = *change;
        }
    }
    stack->count = kept;
}

bool journal_note(Journal *journal, const Document *document, ChangeKind kind, const char *label) {
    ChangeStack *done = &journal->done;
    if (kind == CHANGE_STEPS && done->count > 0 && done->changes[done->count - 1].kind == kind)
        return true;
    Change change = {kind, {.cursor = document->cursor}, text_excerpt(label, strlen(label))};
    if (!ARRAY_RESERVE(done->changes, done->capacity, done->count + 1))
        return false;
    // Looking around after an undo must not cost the redo.
    if (!moves_cursor_only(kind)) {
        if (!document_copy(&change.document, document))
            return false;
        stack_clear(&journal->undone);
    }
    stack_push(done, &change);
    stack_trim(done);
    return true;
}

// Exchanges the document with the newest change of one stack, which goes to the other.
static const Change *exchange(ChangeStack *from, ChangeStack *to, Document *document) {
    if (from->count == 0 || !ARRAY_RESERVE(to->changes, to->capacity, to->count + 1))
        return NULL;
    Change change = from->changes[--from->count];
    from->bytes -= document_bytes(&change.document);
    const Document current = *document;
    if (moves_cursor_only(change.kind)) {
        document->cursor = change.document.cursor;
        change.document.cursor = current.cursor;
    } else {
        *document = change.document;
        change.document = current;
    }
    return stack_push(to, &change);
}

const Change *journal_undo(Journal *journal, Document *document) {
    return exchange(&journal->done, &journal->undone, document);
}

const Change *journal_redo(Journal *journal, Document *document) {
    return exchange(&journal->undone, &journal->done, document);
}

void journal_free(Journal *journal) {
    stack_clear(&journal->done);
    stack_clear(&journal->undone);
    free(journal->done.changes);
    free(journal->undone.changes);
    *journal = (Journal){0};
}
