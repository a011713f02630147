// A search's cost has a long tail, and another style of counting is often far quicker. So a
// question that stays open is searched in several styles by turns. They share their verdicts.
#pragma once

#include "search/job.h"

// As job_settle(), within the question's effort.
Fact settle_by_turns(Solver *solver, const Position *pos, Color attacker, Claim claim,
                     const Question *question);

// The last stage of that: the rota's styles, until there is a verdict or the job must stop.
Fact settle_by_rota(Solver *solver, const Position *pos, Color attacker, Claim claim,
                    const Rota *rota);
