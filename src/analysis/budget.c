#include "analysis/budget.h"

#include "rules/movegen.h"

// The plies of "the best mate so far" would be those of whichever question came last.
static void report_progress(const Progress *of_job, void *context) {
    const Budget *budget = context;
    Progress progress = *of_job;
    progress.nodes += budget->other_nodes;
    progress.plies = -1;
    budget->limits.on_progress(&progress, budget->limits.context);
}

BudgetedSolver budget_begin_job(Budget *budget, Solver *solver, Color attacker,
                                const Limits *limits) {
    *budget = (Budget){*limits, .nodes = limits->nodes};
    Limits own = *limits;
    own.on_progress = limits->on_progress ? report_progress : NULL;
    own.context = budget;
    solver_begin(solver, &own);
    return (BudgetedSolver){solver, budget, .attacker = attacker};
}

BudgetedSolver budget_within_job(Budget *budget, Solver *solver, Color attacker, uint64_t nodes) {
    *budget = (Budget){.nodes = nodes, .first_node = solver_progress(solver).nodes};
    return (BudgetedSolver){solver, budget, attacker, nodes};
}

BudgetedSolver budget_with_effort(const BudgetedSolver *solver, uint64_t effort) {
    BudgetedSolver changed = *solver;
    changed.effort = effort;
    return changed;
}

Progress budget_used(const BudgetedSolver *solver) {
    Progress used = solver_progress(solver->solver);
    used.nodes += solver->budget->other_nodes - solver->budget->first_node;
    return used;
}

uint64_t budget_nodes_left(const BudgetedSolver *solver) {
    const uint64_t nodes = solver->budget->nodes;
    if (nodes == 0)
        return UINT64_MAX;
    const uint64_t used = budget_used(solver).nodes;
    return nodes - MIN(used, nodes);
}

StopReason budget_stop(const BudgetedSolver *solver) {
    const StopReason stop =
        solver->budget->stop ? solver->budget->stop : solver_stop_reason(solver->solver);
    return stop == STOP_NONE && budget_nodes_left(solver) == 0 ? STOP_NODES : stop;
}

Answer budget_ask(const BudgetedSolver *solver, const Position *pos, Question question) {
    const uint64_t left = budget_nodes_left(solver);
    question.effort = left == 0 ? 1 : MIN(solver->effort, left);
    // What the table answers is counted too, or a walk over it could escape the bound.
    solver->budget->other_nodes += left > 0;
    return solver_ask(solver->solver, pos, solver->attacker, question);
}

Verdict budget_mates(const BudgetedSolver *solver, const Position *pos) {
    return budget_ask(solver, pos, (Question){.within = ANY_PLIES}).verdict;
}

Verdict budget_mates_within(const BudgetedSolver *solver, const Position *pos, int plies) {
    if (plies < (pos->turn == solver->attacker))
        return VERDICT_NOMATE;
    if (plies == 0 && position_is_checkmate(pos))
        return VERDICT_MATE;
    return budget_ask(solver, pos, (Question){plies, .length = LENGTH_BOOK}).verdict;
}
