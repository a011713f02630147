#include "search/turns.h"

enum {
    FIRST_TURN_NODES = 10000,
    TURN_NODES = 160000,
    // A proof number above this part of the disproof number is seldom that of a mate.
    REFUTING_EIGHTHS = 5,
    REFUTING_TURNS = 3,
};

static const uint8_t ROTA[] = {STYLE_PLAIN, STYLE_PLAIN, STYLE_USUAL, STYLE_PLAIN, STYLE_HEAVIEST};

static Fact refute_first(Solver *solver, const Position *pos, Color attacker, Claim claim,
                         uint64_t effort) {
    const uint64_t proving = MAX(effort / 4, 1U);
    claim.style = STYLE_REFUTING;
    const Fact fact = job_settle(solver, pos, attacker, &claim, MAX(effort - proving, 1U));
    claim.style = STYLE_USUAL;
    return fact.verdict != VERDICT_UNKNOWN ? fact
                                           : job_settle(solver, pos, attacker, &claim, proving);
}

static bool is_open(const Solver *solver, const Fact *fact) {
    return fact->verdict == VERDICT_UNKNOWN && solver->stop == STOP_NONE;
}

// The usual style, in turns that double. While a mate looks unlikely, each is followed by a
// try at refuting, which is far quicker if there is no mate.
static Fact settle_usually(Solver *solver, const Position *pos, Color attacker, Claim claim) {
    Fact fact = {0};
    for (uint64_t nodes = FIRST_TURN_NODES; nodes <= TURN_NODES && is_open(solver, &fact);
         nodes *= 2) {
        claim.style = STYLE_USUAL;
        fact = job_settle(solver, pos, attacker, &claim, nodes);
        claim.style = STYLE_REFUTING;
        if (is_open(solver, &fact) && 8 * fact.proof > REFUTING_EIGHTHS * fact.disproof)
            fact = job_settle(solver, pos, attacker, &claim, REFUTING_TURNS * nodes);
    }
    return fact;
}

Fact settle_by_turns(Solver *solver, const Position *pos, Color attacker, Claim claim,
                     const Question *question) {
    if (question->doubted && question->effort > 0)
        return refute_first(solver, pos, attacker, claim, question->effort);
    // With a horizon or an effort, the tail is short.
    if (claim.plies != ANY_PLIES || question->effort > 0)
        return job_settle(solver, pos, attacker, &claim, question->effort);
    Fact fact = settle_usually(solver, pos, attacker, claim);
    for (int turn = 0; is_open(solver, &fact); turn = (turn + 1) % COUNT_OF(ROTA)) {
        claim.style = ROTA[turn];
        // Without a bound, a second search that runs too deep ends the job.
        fact =
            job_settle(solver, pos, attacker, &claim, solver->searcher->too_deep ? 0 : TURN_NODES);
    }
    return fact;
}
