#include "search/solver.h"

#include "rules/movegen.h"
#include "search/job.h"

static Fact settle_within(Solver *solver, const Position *pos, Color attacker, int plies) {
    const Claim claim = claim_of(pos, attacker, plies, SCOPE_STRICT);
    return job_settle(solver, pos, attacker, &claim, 0);
}

// Follows a proof from its root, taking the defence whose known mate is longest.
static bool follow_proof(Solver *solver, Position pos, Color attacker, Fact fact,
                         Solution *solution) {
    for (solution->plies = 0; fact.verdict == VERDICT_MATE && solution->plies < MAX_PLIES;) {
        Move moves[MAX_MOVES];
        moves[0] = fact.move;
        const int count = pos.turn == attacker ? 1 : legal_moves(&pos, moves);
        if (count == 0) {
            solution->spare = pos.hand[attacker];
            return true;
        }
        const int within = fact.plies - 1;
        for (int i = 0; i < count && fact.verdict == VERDICT_MATE; i++) {
            const Position after = position_after(&pos, moves[i]);
            const Fact next = settle_within(solver, &after, attacker, within);
            if (i == 0 || next.verdict != VERDICT_MATE || next.plies > fact.plies) {
                fact = next;
                solution->line[solution->plies] = moves[i];
            }
        }
        position_play(&pos, solution->line[solution->plies++]);
    }
    return false;
}

void solver_solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                  Solution *solution) {
    table_enter(solver->table);
    const Fact fact =
        settle_within(solver, pos, attacker, goal->has_max_plies ? goal->max_plies : ANY_PLIES);
    solution->verdict = fact.verdict;
    solution->within = fact.verdict == VERDICT_NOMATE && fact.plies != ANY_PLIES;
    solution->shortest = false;
    solution->plies = 0;
    solution->spare = 0;
    if (fact.verdict == VERDICT_MATE && !follow_proof(solver, *pos, attacker, fact, solution))
        solution->verdict = VERDICT_UNKNOWN;
    solution->longest = solution->plies;
    table_leave(solver->table);
}

Answer solver_ask(Solver *solver, const Position *pos, Color attacker, Question question) {
    table_enter(solver->table);
    const Claim claim = claim_of(pos, attacker, question.within,
                                 question.length == LENGTH_BOOK ? SCOPE_LENIENT : SCOPE_STRICT);
    const Fact fact = job_settle(solver, pos, attacker, &claim, question.effort);
    table_leave(solver->table);
    return (Answer){fact.verdict, fact.plies, fact.move, fact.hand};
}
