#include "search/turns.h"

enum { FIRST_TURN_NODES = 300000, TURN_NODES = 150000 };

static const uint8_t ROTA[] = {STYLE_PLAIN, STYLE_USUAL, STYLE_PLAIN, STYLE_HEAVIEST};

Fact settle_by_turns(Solver *solver, const Position *pos, Color attacker, Claim claim) {
    // With a horizon, the tail is short.
    if (claim.plies != ANY_PLIES)
        return job_settle(solver, pos, attacker, &claim, 0);
    Fact fact = job_settle(solver, pos, attacker, &claim, FIRST_TURN_NODES);
    for (int turn = 0; fact.verdict == VERDICT_UNKNOWN && solver->stop == STOP_NONE;
         turn = (turn + 1) % COUNT_OF(ROTA)) {
        claim.style = ROTA[turn];
        // Without a bound, a second search that runs too deep ends the job.
        fact =
            job_settle(solver, pos, attacker, &claim, solver->searcher->too_deep ? 0 : TURN_NODES);
    }
    return fact;
}
