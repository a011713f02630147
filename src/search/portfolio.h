// A search's cost has a long tail, and other parameters are often far quicker. So a query that
// stays open is searched with a portfolio of parameter sets, by turns. They share their verdicts.
#pragma once

#include "search/prover.h"

// The order in which a hard problem is given the sets.
typedef struct {
    int count;
    ParameterSet sets[8];
} Schedule;

// As prover_settle(), within the question's effort.
Result portfolio_settle(Prover *prover, const Position *pos, Color attacker, Query query,
                        const Question *question);

// The last stage of that: round the schedule, until there is a verdict or a limit is hit.
Result portfolio_run_schedule(Prover *prover, const Position *pos, Color attacker, Query query,
                              const Schedule *schedule);

// What the numbers of a passing question stand for.
Costs portfolio_costs(const Question *question, const Result *result);
