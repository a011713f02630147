// Many questions within one job of the solver, each with an effort of its own.
#pragma once

#include "search/solver.h"

// The job's own limits are the solver's business. This adds what the solver cannot see: a share of
// its nodes, and the work of other threads.
typedef struct {
    Limits limits;        // of the job, where budget_begin_job() started it
    uint64_t nodes;       // 0 for no bound
    uint64_t first_node;  // the job's count when the budget began
    uint64_t other_nodes; // spent outside the job
    StopReason stop;      // met outside the job
} Budget;

typedef struct {
    Solver *solver;
    Budget *budget;
    Color attacker;
    uint64_t effort; // nodes for one question; 0 for as many as the job has
} BudgetedSolver;

// Starts a job, all of which is the budget.
BudgetedSolver budget_begin_job(Budget *budget, Solver *solver, Color attacker,
                                const Limits *limits);

// Takes about `nodes` of the job that is running, or with 0 all that is left.
BudgetedSolver budget_within_job(Budget *budget, Solver *solver, Color attacker, uint64_t nodes);

BudgetedSolver budget_with_effort(const BudgetedSolver *solver, uint64_t effort);

Progress budget_used(const BudgetedSolver *solver);
uint64_t budget_nodes_left(const BudgetedSolver *solver); // UINT64_MAX if there is no bound
StopReason budget_stop(const BudgetedSolver *solver);

// Once the budget is spent, these still give what the table knows.
Answer budget_ask(const BudgetedSolver *solver, const Position *pos, Question question);
Verdict budget_mates(const BudgetedSolver *solver, const Position *pos);

// Counted as books count.
Verdict budget_mates_within(const BudgetedSolver *solver, const Position *pos, int plies);
