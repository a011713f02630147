#include "analysis/brinkmate/replies.h"

#include "analysis/brinkmate/ordering.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { FIRST_EFFORT = 200, EFFORT_GROWTH = 8, THREAT_SHORTENING = 20000, REPLY_SHORTENING = 1000 };

// The solver must know that the side to move mates.
static MateLine find_line(Replies *replies, const BudgetedSolver *solver, const Position *pos,
                          uint64_t effort) {
    Solution solution;
    solver_solve(solver->solver, pos, pos->turn, &(Goal){.effort = effort}, &solution);
    if (!ARRAY_RESERVE(replies->moves, replies->move_capacity,
                       replies->move_count + solution.plies))
        return (MateLine){0};
    const MateLine line = {replies->move_count, solution.plies};
    for (int i = 0; i < solution.plies; i++)
        replies->moves[replies->move_count++] = solution.line[i];
    return line;
}

static int compare_ranks(const void *a, const void *b) {
    const uint32_t first = ((const ReplyResult *)a)->rank, second = ((const ReplyResult *)b)->rank;
    return (first > second) - (first < second);
}

// The likeliest defences first.
static void list_replies(Replies *replies, const Position *pos, const Threat *threat) {
    Move moves[MAX_MOVES];
    CostedMove costed[MAX_MOVES];
    replies->count = replies->counts[REPLY_OPEN] = legal_moves(pos, moves);
    for (int i = 0; i < replies->count; i++)
        costed[i].move = moves[i];
    estimate_move_costs(pos, opponent(pos->turn), threat->has_proof ? threat->touched : 0, costed,
                        replies->count);
    for (int i = 0; i < replies->count; i++) {
        const bool is_last = threat_ignores(threat, moves[i]) || declines_promotion(pos, moves[i]);
        replies->results[i] = (ReplyResult){
            moves[i], .rank = (uint32_t)(is_last << 8 | costed[i].costs.disproof) << 16 | moves[i]};
    }
    qsort(replies->results, (size_t)replies->count, sizeof *replies->results, compare_ranks);
}

// Readers look near the king first, and the order should not change with the networks.
static void sort_for_reading(Replies *replies, const Position *pos) {
    const Rules *rules = pos->rules;
    const Square king = pos->king[pos->turn];
    for (ReplyResult *result = replies->results; result < replies->results + replies->count;
         result++) {
        const Square to = move_to(result->move);
        const int distance = MAX(abs(rules->column[to] - rules->column[king]),
                                 abs(rules->row[to] - rules->row[king]));
        result->rank = (uint32_t)(distance << 8 | to) << 16 | result->move;
    }
    qsort(replies->results, (size_t)replies->count, sizeof *replies->results, compare_ranks);
}

static Answer ask_after(const BudgetedSolver *solver, const Position *pos, Move move,
                        uint64_t effort, bool doubted) {
    const BudgetedSolver limited = budget_with_effort(solver, effort);
    const Position after = position_after(pos, move);
    return budget_ask(&limited, &after, (Question){ANY_PLIES, .doubted = doubted});
}

static bool has_enough(const Replies *replies, RepliesRequest request) {
    return request.defences > 0 && replies->counts[REPLY_DEFENDS] >= request.defences;
}

static void judge_replies(Replies *replies, const BudgetedSolver *solver, const Position *pos,
                          RepliesRequest request, const Threat *threat, Replay *replay) {
    static const ReplyOutcome OUTCOMES[] = {REPLY_OPEN, REPLY_MATED, REPLY_DEFENDS};
    for (uint64_t effort = FIRST_EFFORT;; effort *= EFFORT_GROWTH) {
        for (int i = 0; i < replies->count && !has_enough(replies, request); i++) {
            ReplyResult *result = &replies->results[i];
            if (result->outcome != REPLY_OPEN)
                continue;
            if (effort == FIRST_EFFORT && (threat_ignores(threat, result->move) ||
                                           threat_survives(threat, replay, pos, result->move)))
                result->outcome = REPLY_KEEPS_THREAT;
            else
                result->outcome = OUTCOMES[ask_after(solver, pos, result->move,
                                                     MIN(effort, request.effort), false)
                                               .verdict];
            replies->counts[REPLY_OPEN]--;
            replies->counts[result->outcome]++;
        }
        // Whoever wants a few defences does not need the hard ones.
        if (effort >= request.effort || budget_stop(solver) != STOP_NONE ||
            (request.defences > 0 && replies->counts[REPLY_DEFENDS] > 0))
            return;
    }
}

void replies_examine(Replies *replies, const BudgetedSolver *solver, const Position *pos,
                     RepliesRequest request) {
    const Position passed = position_after(pos, MOVE_PASS);
    const Answer answer = ask_after(solver, pos, MOVE_PASS, request.effort, false);
    replies->threat = answer.verdict;
    replies->threat_line = (MateLine){0};
    replies->move_count = 0;
    replies->count = 0;
    for (int i = 0; i < COUNT_OF(replies->counts); i++)
        replies->counts[i] = 0;
    if (answer.verdict != VERDICT_MATE)
        request.defences = 1;
    Threat threat = {0};
    Replay replay = {0};
    if (answer.verdict == VERDICT_MATE) {
        // Once shortened, its proof is the one that the line shows.
        replies->threat_line = find_line(replies, solver, &passed, THREAT_SHORTENING);
        const Answer shortened = ask_after(solver, pos, MOVE_PASS, request.effort, false);
        threat_prove(&threat, &replay, solver->solver, pos, &shortened);
    }
    list_replies(replies, pos, &threat);
    judge_replies(replies, solver, pos, request, &threat, &replay);
    sort_for_reading(replies, pos);
    for (int i = 0; request.wants_lines && i < replies->count; i++)
        if (replies->results[i].outcome == REPLY_MATED) {
            const Position after = position_after(pos, replies->results[i].move);
            replies->results[i].line = find_line(replies, solver, &after, REPLY_SHORTENING);
        }
    threat_free(&threat);
    replay_free(&replay);
}

void replies_free(Replies *replies) {
    free(replies->moves);
    replies->moves = NULL;
    replies->move_capacity = 0;
}
