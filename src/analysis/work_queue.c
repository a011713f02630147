#include "analysis/work_queue.h"

#include "base/parallel.h"

#include <stdlib.h>

enum { FIRST_EFFORT = 500, EFFORT_GROWTH = 4 };

// Only a line deeper than MAX_PLIES stays open at this effort.
#define LAST_EFFORT (UINT64_C(1) << 50)

typedef struct {
    const WorkQueue *queue;
    const BudgetedSolver *solvers; // one for each thread
    Limits limits;                 // of the whole job
    Progress before;               // what it had used when the round began
    atomic_int next, done;
    atomic_bool is_over;
} Round;

WorkQueue work_queue_of(Work *work, void *context, int count) {
    return (WorkQueue){work, context, count, count, FIRST_EFFORT};
}

static void take_items(void *argument, int worker) {
    Round *round = argument;
    const WorkQueue *queue = round->queue;
    const BudgetedSolver *solver = &round->solvers[worker];
    while (!round->is_over && budget_stop(solver) == STOP_NONE) {
        const int item = round->next++;
        if (item >= queue->count)
            return;
        const WorkResult result = queue->work(queue->context, item, solver);
        round->done += result != WORK_OPEN;
        if (result == WORK_ENDS_ROUND)
            round->is_over = true;
    }
}

static void report_progress(const Progress *of_worker, void *context) {
    const Round *round = context;
    Progress progress = *of_worker;
    progress.nodes += round->before.nodes;
    progress.seconds += round->before.seconds;
    round->limits.on_progress(&progress, round->limits.context);
}

// One thread's share of what is left. Only the calling thread may report progress.
static Limits worker_limits(Round *round, uint64_t nodes_left, int worker, int threads) {
    Limits limits = round->limits;
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - round->before.seconds, 1e-9);
    if (limits.nodes > 0)
        limits.nodes = nodes_left / (uint64_t)threads + 1;
    limits.on_progress = worker == 0 && limits.on_progress ? report_progress : NULL;
    limits.context = round;
    return limits;
}

// An item a thread. Returns false if there is no memory for that.
static bool run_together(Round *round, const BudgetedSolver *owner, int threads) {
    BudgetedSolver *solvers = calloc((size_t)threads, sizeof *solvers);
    Budget *budgets = calloc((size_t)threads, sizeof *budgets);
    round->limits = owner->budget->limits;
    round->before = budget_used(owner);
    int count = 0;
    for (Solver *shared; solvers && budgets && count < threads; count++) {
        shared = solver_share(owner->solver);
        if (!shared)
            break;
        const Limits limits = worker_limits(round, budget_nodes_left(owner), count, threads);
        solvers[count] = budget_begin_job(&budgets[count], shared, owner->attacker, &limits);
        solvers[count].effort = owner->effort;
    }
    round->solvers = solvers;
    if (count > 0)
        parallel_run(count, take_items, round);
    for (int i = 0; i < count; i++) {
        const StopReason stop = budget_stop(&solvers[i]);
        if (stop != STOP_NONE && stop != STOP_NODES)
            owner->budget->stop = stop;
        owner->budget->other_nodes += budget_used(&solvers[i]).nodes;
        solver_free(solvers[i].solver);
    }
    free(solvers);
    free(budgets);
    round->solvers = owner;
    return count > 0;
}

bool work_queue_run_round(WorkQueue *queue, const BudgetedSolver *solver, int threads) {
    if (queue->open > 0 && queue->effort > LAST_EFFORT)
        solver->budget->stop = STOP_DEPTH;
    if (queue->open == 0 || budget_stop(solver) != STOP_NONE)
        return false;
    // The last of the nodes are shared, so that the first hard item does not take them all.
    const uint64_t share = budget_nodes_left(solver) / (uint64_t)queue->open + 1;
    const BudgetedSolver own = budget_with_effort(solver, MIN(queue->effort, share));
    Round round = {queue, .solvers = &own};
    // With fewer items than threads, the solver's own threads take them one at a time.
    const bool is_crowded = threads > 1 && queue->open >= threads && own.effort > FIRST_EFFORT;
    if (!is_crowded || !run_together(&round, &own, threads))
        take_items(&round, 0);
    queue->open = MIN(queue->open, queue->count - round.done);
    queue->effort *= EFFORT_GROWTH;
    return true;
}
