// The main line's moves in another order (手順前後).

#include "analysis/audit/likeness.h"
#include "rules/setup.h"

enum { REORDER_PLIES = 32, REORDER_STEPS = 5000 };

typedef struct {
    const MainLine *line;
    const BudgetedSolver *solver;
    int first, end; // of the moves that may change places
    Variation *path;
    int steps;
    bool is_open; // some order could not be settled
} Reorder;

// Which of the moves not in `used` is this one, or else is like it; or -1. A reply need only go to
// the same square, since what takes a sacrifice may depend on the order.
static int matching_move(const Reorder *reorder, const Position *pos, Move move, uint32_t used) {
    int alike = -1;
    for (int i = 0; reorder->first + i < reorder->end; i++) {
        const Position *own = &reorder->line->positions[reorder->first + i];
        const Move other = reorder->line->moves[reorder->first + i];
        if (used >> i & 1 || own->turn != pos->turn || move_to(other) != move_to(move) ||
            move_is_drop(other) != move_is_drop(move))
            continue;
        const bool is_same_kind = kind_unpromoted(piece_kind(position_mover(own, other))) ==
                                  kind_unpromoted(piece_kind(position_mover(pos, move)));
        if (is_same_kind && move_from(other) == move_from(move))
            return i;
        if (alike < 0 && (is_same_kind || pos->turn != reorder->line->attacker))
            alike = i;
    }
    return alike;
}

static bool holds(Reorder *reorder, Truth truth) {
    reorder->is_open |= truth == TRUTH_UNKNOWN;
    return truth == TRUTH_YES;
}

static bool reorder_with(Reorder *reorder, const Position *pos, Move move, uint32_t used);

// The path leads to `pos`.
static bool reorder_from(Reorder *reorder, const Position *pos, uint32_t used) {
    const MainLine *line = reorder->line;
    const int played = reorder->path->count;
    if (position_equal(pos, &line->positions[played]))
        return true;
    if (played == reorder->end)
        return played == line->plies &&
               holds(reorder, is_mate(budget_mates_within(reorder->solver, pos, 0)));
    Move moves[MAX_MOVES];
    const int count = problem_moves(pos, line->attacker, moves);
    for (int i = 0; i < count; i++)
        if (reorder_with(reorder, pos, moves[i], used))
            return true;
    return false;
}

static bool reorder_with(Reorder *reorder, const Position *pos, Move move, uint32_t used) {
    const int index = matching_move(reorder, pos, move, used);
    if (index < 0 || ++reorder->steps > REORDER_STEPS)
        return false;
    const int length = reorder->path->count;
    const Position after = position_after(pos, move);
    variation_push(reorder->path, move);
    if (reorder_from(reorder, &after, used | 1U << index) &&
        holds(reorder, is_mate(budget_mates(reorder->solver, &after))))
        return true;
    reorder->path->count = length;
    return false;
}

Truth transposition_mates(const MainLine *line, const BudgetedSolver *solver, int played,
                          Move check, Variation *path, int *joined) {
    const Position *pos = &line->positions[played];
    Reorder reorder = {line, solver, played, played + 2, .path = path};
    // Ever more moves, so that a near exchange is not lost among the orders of far ones.
    while (reorder.end < MIN(played + REORDER_PLIES, line->plies)) {
        reorder.end = MIN(reorder.end + 2, line->plies);
        // The line's own move by another piece of the kind is no change of order.
        if (matching_move(&reorder, pos, check, 0) <= 0)
            continue;
        path->count = played;
        if (reorder_with(&reorder, pos, check, 0)) {
            *joined = path->count;
            return TRUTH_YES;
        }
        variation_push(path, check);
    }
    return reorder.is_open ? TRUTH_UNKNOWN : TRUTH_NO;
}
