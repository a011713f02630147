#include "analysis/best_play.h"

#include "base/buffer.h"
#include "base/key_index.h"

#include <stdlib.h>
#include <string.h>

int best_play_length(const BudgetedSolver *solver, const Position *pos, int least) {
    for (int plies = least; plies <= MAX_PLIES; plies += 2) {
        const Verdict verdict = budget_mates_within(solver, pos, plies);
        if (verdict != VERDICT_NOMATE)
            return verdict == VERDICT_MATE ? plies : UNKNOWN_PLIES;
    }
    return UNKNOWN_PLIES;
}

Verdict block_is_futile(const BudgetedSolver *solver, const Position *pos, Move reply, int plies) {
    if (!reply_is_block(pos, reply))
        return VERDICT_NOMATE;
    const Square square = move_to(reply);
    const Position blocked = position_after(pos, reply);
    Move checks[MAX_MOVES];
    Verdict verdict = VERDICT_NOMATE;
    for (int i = legal_checks(&blocked, checks) - 1; i >= 0 && verdict != VERDICT_MATE; i--) {
        if (move_to(checks[i]) != square)
            continue;
        Position taken = position_after(&blocked, checks[i]);
        give_back_block(&taken, blocked.board[square]);
        const Verdict mates = budget_mates_within(solver, &taken, plies);
        verdict = mates == VERDICT_NOMATE ? verdict : mates;
    }
    return verdict;
}

typedef struct {
    Spare spare;
    Move move; // that shows it
} Outcome;

// Lines that differ in a promotion or an order meet again, so outcomes are remembered.
typedef struct {
    const BudgetedSolver *solver;
    KeyIndex index;
    Outcome *outcomes;
    size_t capacity;
} SpareSearch;

// On the heap, since the recursion is as deep as the mate is long.
static __attribute__((noinline)) Move *list_moves(const Position *pos, Color attacker, int *count) {
    Move moves[MAX_MOVES];
    *count = problem_moves(pos, attacker, moves);
    Move *list = calloc((size_t)*count + 1, sizeof *list);
    return list ? memcpy(list, moves, (size_t)*count * sizeof *list) : NULL;
}

// Does the move that led to `after` keep to best play, with `plies` left? A reply that lasts longer
// is a futile block.
static Verdict keeps_length(const BudgetedSolver *solver, const Position *after, int plies) {
    const Verdict in_time = budget_mates_within(solver, after, plies);
    if (in_time == VERDICT_NOMATE || after->turn != solver->attacker)
        return in_time;
    const Verdict sooner = budget_mates_within(solver, after, plies - 2);
    if (sooner == VERDICT_NOMATE)
        return in_time;
    return sooner == VERDICT_MATE ? VERDICT_NOMATE : VERDICT_UNKNOWN;
}

static Spare search_spare(SpareSearch *search, const Position *pos, int plies);

static Outcome choose_move(SpareSearch *search, const Position *pos, int plies) {
    const BudgetedSolver *solver = search->solver;
    const Spare wanted = pos->turn == solver->attacker ? SPARE_PIECE : SPARE_NONE;
    int count = 0;
    Move *moves = list_moves(pos, solver->attacker, &count);
    Outcome best = {0};
    bool is_open = false;
    for (int i = 0; moves && i < count && best.spare != wanted; i++) {
        const Position after = position_after(pos, moves[i]);
        const Verdict keeps = keeps_length(solver, &after, plies - 1);
        if (keeps == VERDICT_NOMATE)
            continue;
        const Spare spare =
            keeps == VERDICT_MATE ? search_spare(search, &after, plies - 1) : SPARE_UNKNOWN;
        is_open |= spare == SPARE_UNKNOWN;
        // Of two forms of one move, custom shows the promotion.
        if (spare == wanted ||
            (spare != SPARE_UNKNOWN && (!best.move || moves[i] == (best.move | MOVE_PROMOTES))))
            best = (Outcome){spare, moves[i]};
    }
    free(moves);
    return is_open && best.spare != wanted ? (Outcome){0} : best;
}

static Spare search_spare(SpareSearch *search, const Position *pos, int plies) {
    if (plies == 0)
        return pos->hand[search->solver->attacker] ? SPARE_PIECE : SPARE_NONE;
    int item = key_index_first(&search->index, position_key(pos));
    if (item != NO_ITEM && search->outcomes)
        return search->outcomes[item].spare;
    const Outcome outcome = choose_move(search, pos, plies);
    if (ARRAY_RESERVE(search->outcomes, search->capacity, search->index.count + 1))
        item = key_index_add(&search->index, position_key(pos));
    if (item == NO_ITEM)
        return SPARE_UNKNOWN;
    search->outcomes[item] = outcome;
    return outcome.spare;
}

Spare best_play_spare(const BudgetedSolver *solver, const Position *pos, int plies,
                      Variation *line) {
    SpareSearch search = {.solver = solver};
    const Spare spare = search_spare(&search, pos, plies);
    Position now = *pos;
    for (int i = 0; line && spare != SPARE_UNKNOWN && search.outcomes && i < plies; i++) {
        const Move move = search.outcomes[key_index_first(&search.index, position_key(&now))].move;
        variation_push(line, move);
        position_play(&now, move);
    }
    key_index_free(&search.index);
    free(search.outcomes);
    return spare;
}
