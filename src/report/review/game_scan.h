// Going through a record's main line, position by position, for `mine` and `review`.
#pragma once

#include "report/request/context.h"

// Starts with the first two.
typedef struct {
    Context *context;
    const Problem *problem;
    NodeId node;
    Position pos;
    Move played; // NO_MOVE at the end of the record
} GameScan;

// Calls `examine` at each position from the problem's on, while it returns STATUS_OK.
Status game_scan_run(GameScan *scan, Status (*examine)(void *argument), void *argument);

static inline int game_scan_ply(const GameScan *scan) {
    return scan->problem->record->nodes[scan->node].ply;
}

// Is there a king for this side to mate, and does --attacker leave it to be asked about?
bool game_scan_attacks(const GameScan *scan, Color side);

// The options' limits, which hold for each position; where they set none, so many nodes.
Limits game_scan_limits(const GameScan *scan, uint64_t nodes);

// The side to move has a mate: VERDICT_NOMATE if it missed it. Within the solver's current job.
Verdict game_scan_judge_mate(const GameScan *scan);
