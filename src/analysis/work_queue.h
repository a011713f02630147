// Questions taken in rounds of growing effort, so that whatever is easy is known before a limit
// strikes, and hard questions find the table warm.
#pragma once

#include "analysis/budget.h"

typedef enum {
    WORK_OPEN,       // the effort was not enough
    WORK_DONE,       // now, or in an earlier round
    WORK_ENDS_ROUND, // done, and the other items can wait
} WorkResult;

// May be called on several threads at once, each with another item.
typedef WorkResult Work(void *context, int item, const BudgetedSolver *solver);

typedef struct {
    Work *work;
    void *context;
    int count;
    int open; // items that were not done when the last round ended
    uint64_t effort;
} WorkQueue;

WorkQueue work_queue_of(Work *work, void *context, int count);

// False if there was nothing to do: all is done, or the budget is spent. More than one thread needs
// a budget from budget_begin_job().
bool work_queue_run_round(WorkQueue *queue, const BudgetedSolver *solver, int threads);
