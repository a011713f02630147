#include "report/review/game_scan.h"

#include "analysis/compose/mine.h"
#include "rules/movegen.h"

Status game_scan_run(GameScan *scan, Status (*examine)(void *argument), void *argument) {
    const Record *record = scan->problem->record;
    Status status = STATUS_OK;
    scan->node = scan->problem->node;
    scan->pos = scan->problem->pos;
    while (status == STATUS_OK && !context_is_stopped(scan->context)) {
        const NodeId next = record_next(record, scan->node);
        scan->played = next == NO_NODE ? NO_MOVE : record->nodes[next].move;
        status = examine(argument);
        if (next == NO_NODE)
            return status;
        position_play(&scan->pos, scan->played);
        scan->node = next;
    }
    return status_worse(status, STATUS_UNKNOWN);
}

bool game_scan_attacks(const GameScan *scan, Color side) {
    return (!scan->context->options->read.has_attacker || side == scan->problem->attacker) &&
           scan->pos.king[opponent(side)] != NO_SQUARE;
}

Limits game_scan_limits(const GameScan *scan, uint64_t nodes) {
    Limits limits = context_limits(scan->context);
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.nodes = nodes;
    return limits;
}

// A mate at the end of the record is missed if the side that has it gave up or lost on time.
Verdict game_scan_judge_mate(const GameScan *scan) {
    if (scan->played != NO_MOVE)
        return mate_is_kept(scan->context->solver, &scan->pos, scan->played);
    const Ending ending = record_ending(scan->problem->record);
    const bool lost =
        ending == ENDING_RESIGNED || ending == ENDING_TIME_UP || ending == ENDING_FOUL_LOSS;
    return lost ? VERDICT_NOMATE : VERDICT_MATE;
}
