// Every move beside the main line, judged in rounds of growing effort, so that whatever is easy is
// known before a limit strikes and hard questions find the table warm.
#pragma once

#include "analysis/audit/main_line.h"

typedef struct {
    int played;
    Move move;
    bool is_judged;
    Finding finding;
} Case;

// Starts as {0}.
typedef struct {
    const MainLine *line;
    Case *cases; // from the end of the line to its start
    int count, open;
    size_t capacity;
    uint64_t effort;
} Docket;

// False if memory is short.
bool docket_fill(Docket *docket, const MainLine *line);

// One round, on the desk's table. With `flaw_ends`, it stops at the first certain flaw.
void docket_hear(Docket *docket, const Desk *desk, int threads, bool flaw_ends);

// Moves the findings to the audit, with one for each case that is open if `lists_open`.
bool docket_report(Docket *docket, Audit *audit, bool lists_open);

void docket_free(Docket *docket);
