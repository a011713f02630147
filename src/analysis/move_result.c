#include "analysis/move_result.h"

#include "analysis/audit/judge.h"
#include "analysis/solve/solve.h"
#include "analysis/work_queue.h"

#include <stdlib.h>
#include <string.h>

void move_query_solve(const MoveQuery *query, Solution *solution) {
    const Goal goal = {.length = query->length};
    solve_problem(query->solver, query->pos, query->attacker, &(SolveRequest){.goal = goal},
                  solution);
}

MoveResult move_result_decide(const MoveQuery *query, Move move, uint64_t effort) {
    const Position after = position_after(query->pos, move);
    const Question question = {ANY_PLIES, LENGTH_STRICT, effort};
    const Answer answer = solver_ask(query->solver, &after, query->attacker, question);
    MoveResult result = {answer.verdict, {move}, .plies = 1};
    if (answer.verdict == VERDICT_NOMATE && after.turn != query->attacker && answer.move)
        result.line[result.plies++] = answer.move;
    return result;
}

void move_result_measure(const MoveQuery *query, MoveResult *result) {
    if (result->verdict != VERDICT_MATE)
        return;
    const Position after = position_after(query->pos, result->line[0]);
    Solution solution;
    move_query_solve(&(MoveQuery){query->solver, &after, query->attacker, query->length},
                     &solution);
    if (solution.verdict != VERDICT_MATE)
        return;
    result->plies = 1 + solution.plies;
    result->longest = 1 + solution.longest;
    result->shortest = solution.shortest;
    result->spare = solution.spare;
    memcpy(result->line + 1, solution.line, sizeof(Move) * MIN(solution.plies, RESULT_MOVES - 1));
}

void move_result_follow_form(const MoveQuery *query, const Solution *best, MoveResult *result) {
    Budget budget;
    const BudgetedSolver solver = budget_within_job(&budget, query->solver, query->attacker, 0);
    MainLine line = {0};
    if (result->line[0] != best->line[0] &&
        main_line_set(&line, query->pos, query->attacker, best->line, best->plies)) {
        const Finding form = judge_form(&line, &solver, 0, result->line[0]);
        if (form.line) {
            result->plies = form.plies;
            result->longest = MAX(best->longest, form.plies);
            memcpy(result->line, form.line, sizeof(Move) * MIN(form.plies, RESULT_MOVES));
        }
        free(form.line);
    }
    main_line_free(&line);
}

typedef struct {
    const MoveQuery *query;
    MoveResult *results;
} Listing;

static WorkResult settle_move(void *context, int item, const BudgetedSolver *solver) {
    const Listing *listing = context;
    MoveResult *result = &listing->results[item];
    if (result->verdict == VERDICT_UNKNOWN) {
        *result = move_result_decide(listing->query, result->line[0], solver->effort);
        move_result_measure(listing->query, result);
    }
    return result->verdict == VERDICT_UNKNOWN ? WORK_OPEN : WORK_DONE;
}

// How good the result is for the attacker.
static int merit(const MoveResult *result) {
    if (result->verdict != VERDICT_MATE)
        return result->verdict == VERDICT_UNKNOWN;
    return result->longest ? ANY_PLIES - result->longest : 2;
}

static int compare_checks(const void *a, const void *b) {
    const int order = merit(b) - merit(a);
    return order ? order : ((const MoveResult *)a)->line[0] - ((const MoveResult *)b)->line[0];
}

static int compare_defences(const void *a, const void *b) {
    return compare_checks(b, a);
}

int move_results_list(const MoveQuery *query, MoveResult *results) {
    Move moves[MAX_MOVES];
    const int count = problem_moves(query->pos, query->attacker, moves);
    for (int i = 0; i < count; i++)
        results[i] = (MoveResult){VERDICT_UNKNOWN, {moves[i]}, .plies = 1};
    Budget budget;
    const BudgetedSolver solver = budget_within_job(&budget, query->solver, query->attacker, 0);
    Listing listing = {query, results};
    WorkQueue queue = work_queue_of(settle_move, &listing, count);
    while (work_queue_run_round(&queue, &solver, 1))
        continue;
    const bool attacking = query->pos->turn == query->attacker;
    qsort(results, (size_t)count, sizeof *results, attacking ? compare_checks : compare_defences);
    return count;
}
