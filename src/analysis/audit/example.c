#include "analysis/audit/example.h"

enum {
    LINE_EFFORT = 300000,
    LINE_SHARE = 16, // a line may take this part of what is left of the budget
    TIDY_EFFORT = 3000,
};

// The quickest mate that a little work finds, since a first proof wanders.
static Answer tidy_mate(const BudgetedSolver *solver, const Position *pos, Question question) {
    const BudgetedSolver hurried =
        budget_with_effort(solver, MIN(solver->effort - 1, TIDY_EFFORT) + 1);
    Answer best = budget_ask(solver, pos, question);
    for (Answer next = best; next.verdict == VERDICT_MATE;) {
        best = next;
        question.within = best.plies - 2;
        next = question.within > 0 ? budget_ask(&hurried, pos, question) : (Answer){0};
    }
    return best;
}

bool example_follow_proof(const BudgetedSolver *solver, const Position *pos, Question question,
                          Variation *path) {
    question.length = LENGTH_STRICT;
    Position now = *pos;
    Answer answer = tidy_mate(solver, &now, question);
    while (answer.verdict == VERDICT_MATE && answer.plies > 0 && path->count < MAX_PLIES) {
        Move moves[MAX_MOVES];
        moves[0] = answer.move;
        const int count = now.turn == solver->attacker ? 1 : legal_moves(&now, moves);
        question.within = answer.plies - 1;
        answer = (Answer){.plies = -1};
        Move chosen = NO_MOVE;
        for (int i = 0; i < count; i++) {
            const Position after = position_after(&now, moves[i]);
            const Answer next = tidy_mate(solver, &after, question);
            if (next.verdict == VERDICT_MATE && next.plies > answer.plies) {
                answer = next;
                chosen = moves[i];
            }
        }
        if (chosen == NO_MOVE)
            break;
        variation_push(path, chosen);
        position_play(&now, chosen);
    }
    return position_is_checkmate(&now);
}

int example_add_mate(const BudgetedSolver *solver, const Position *pos, Variation *path) {
    if (position_is_checkmate(pos))
        return 0;
    const uint64_t effort = MIN(budget_nodes_left(solver) / LINE_SHARE + 1, LINE_EFFORT);
    Solution solution;
    solver_solve(solver->solver, pos, solver->attacker, &(Goal){.effort = effort}, &solution);
    if (solution.verdict == VERDICT_MATE) {
        variation_add(path, solution.line, solution.plies);
        return solution.longest;
    }
    const Question question = {.within = ANY_PLIES};
    return example_follow_proof(solver, pos, question, path) ? ANY_PLIES : NO_EXAMPLE;
}
