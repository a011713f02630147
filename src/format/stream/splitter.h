// Dividing a stream into records, and telling the format of each from its content.
#pragma once

#include "format/table/table.h"

typedef enum {
    AT_END,
    AT_STRAY,
    AT_KIF,
    AT_CSA,
    AT_PSN,
    AT_JSON,
    AT_SFEN,
    AT_ROW,
    AT_LOOSE_MOVES
} Content;

// The next lines that belong together.
typedef struct {
    Content content;
    size_t count;
    size_t json_end;
} Section;

// Starts as {.lines.source}.
typedef struct {
    Lines lines;
    Table table;
    size_t strays;        // of the next lines, how many are known to belong to no record
    bool in_list;         // the last record was a line of SFEN
    bool after_bare_sfen; // and had no moves, so that a line of them may be its own
    bool in_json;         // it was a JSON object, so a comma or a bracket may follow
} Splitter;

// The section begins at the first of `lines`. A table's row has been split into its cells.
Section splitter_find(Splitter *splitter);
void splitter_drop(Splitter *splitter, const Section *section);
