// Building up an Audit.
#pragma once

#include "analysis/audit/audit.h"

// Moves from the problem's position. Those past MAX_PLIES are dropped.
typedef struct {
    int count;
    Move moves[MAX_PLIES];
} Path;

void path_set(Path *path, const Move *moves, int count);
void path_add(Path *path, const Move *moves, int count);

static inline void path_push(Path *path, Move move) {
    path_add(path, &move, 1);
}

// A finding about the path's move at `ply`, with a copy of the path. Its `line` is NULL if memory
// is short.
Finding finding_of(FindingKind kind, Reason reason, int ply, const Path *path);

// Takes over the finding's line. False if memory is or was short.
bool audit_add(Audit *audit, Finding finding);

// Leaves an empty audit, and keeps the memory of the list.
void audit_reset(Audit *audit);

bool audit_set_line(Audit *audit, const Move *moves, int count);

// Sorts the findings and sets `sound`.
void audit_conclude(Audit *audit, bool classical);
