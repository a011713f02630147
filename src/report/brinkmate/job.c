#include "report/brinkmate/job.h"

#include "rules/setup.h"

BrinkSearch *brinkmate_begin_job(Context *context, const Problem *problem, Budget *budget,
                                 double patience) {
    // Unlike in a mate problem, a defender to move need not be in check.
    Position attacking = problem->pos;
    attacking.turn = problem->attacker;
    if (!context->halves_table)
        context_free_solver(context);
    context->halves_table = true;
    if (!position_check_problem(&attacking, problem->attacker, &context->error) ||
        !context_fresh_solver(context))
        return NULL;
    Limits limits = context_limits(context);
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.seconds = patience;
    BrinkSearch *search =
        brinkmate_search_new(budget_begin_job(budget, context->solver, problem->attacker, &limits),
                             context->options->goal.length, context->memory / 2);
    if (!search)
        error_out_of_memory(&context->error);
    return search;
}
