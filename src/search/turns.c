#include "search/turns.h"

enum { FIRST_TURN_NODES = 300000, TURN_NODES = 150000 };

static const uint8_t ROTA[] = {STYLE_PLAIN, STYLE_USUAL, STYLE_PLAIN, STYLE_HEAVIEST};

static Fact refute_first(Solver *solver, const Position *pos, Color attacker, Claim claim,
                         uint64_t effort) {
    const uint64_t proving = MAX(effort / 4, 1U);
    claim.style = STYLE_REFUTING;
    const Fact fact = job_settle(solver, pos, attacker, &claim, MAX(effort - proving, 1U));
    claim.style = STYLE_USUAL;
    return fact.verdict != VERDICT_UNKNOWN ? fact
                                           : job_settle(solver, pos, attacker, &claim, proving);
}

Fact settle_by_turns(Solver *solver, const Position *pos, Color attacker, Claim claim,
                     const Question *question) {
    if (question->doubted && question->effort > 0)
        return refute_first(solver, pos, attacker, claim, question->effort);
    // With a horizon or an effort, the tail is short.
    if (claim.plies != ANY_PLIES || question->effort > 0)
        return job_settle(solver, pos, attacker, &claim, question->effort);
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
