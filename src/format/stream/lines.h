// The lines that come next, decoded and classified, for a parser to look along and then drop. Blank
// lines are left out.
#pragma once

#include "format/stream/line_kind.h"
#include "format/text/source.h"

typedef struct StoredLine StoredLine;

// Starts as {.source}.
typedef struct {
    Source source;
    Decoder *cp932; // opened when first needed
    StoredLine *stored;
    size_t first, count, capacity;
    Buffer texts, scratch;
    char *outgrown[32]; // earlier copies of `texts`, each at most half the size of the next
    int outgrown_count;
    size_t bytes; // of the lines held, against MAX_RECORD_BYTES
} Lines;

// Reads as far as it must. Past the end of the input, or a failure of it, the kind is LINE_EOF.
Line lines_at(Lines *lines, size_t index);

// The same as line 0, but quicker for a row of the table being read, whose `delimiter` is not 0.
Line lines_first(Lines *lines, char delimiter);

// Is there a blank line before any of those from `first` to `last`? Many lines count as one too.
bool lines_have_blank(Lines *lines, size_t first, size_t last);

void lines_set_kind(Lines *lines, size_t index, LineKind kind);
void lines_set_doubtful(Lines *lines, size_t index);
void lines_set_disputed(Lines *lines, size_t index, size_t hand_index);

typedef enum { UNDECLARED, DECLARED_UTF8, DECLARED_CP932 } DeclaredEncoding;

// Settles the encoding of the first `count` lines, a record: as declared, or else CP932 unless all
// are UTF-8. False if one is unreadable.
bool lines_settle(Lines *lines, size_t count, DeclaredEncoding declared, Error *error);

void lines_drop(Lines *lines, size_t count);

// Drops the first line's text up to `rest`, which points into it.
void lines_drop_until(Lines *lines, const char *rest);

void lines_free(Lines *lines);
