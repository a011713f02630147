#include "search/solver.h"

#include "rules/movegen.h"
#include "search/length/oracle.h"
#include "search/length/rounds.h"
#include "search/turns.h"

// Plays the defence whose known mate is longest, and returns that mate. Its `plies` is -1 if there
// is no defence.
static Fact play_longest_defence(Solver *solver, uint64_t salt, Position *pos, int within,
                                 Move *played) {
    const Color attacker = opponent(pos->turn);
    Fact longest = {VERDICT_MATE, .plies = -1};
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    for (int i = 0; i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        const Claim claim = claim_salted(salt, &after, attacker, within, SCOPE_STRICT);
        const Fact fact = job_settle(solver, &after, attacker, &claim, 0);
        if (fact.verdict != VERDICT_MATE)
            return fact;
        if (fact.plies > longest.plies) {
            longest = fact;
            *played = moves[i];
        }
    }
    if (count > 0)
        position_play(pos, *played);
    return longest;
}

// Follows a proof from its root.
static bool follow_proof(Solver *solver, Position pos, Color attacker, Fact fact,
                         Solution *solution) {
    const uint64_t salt = salt_of(&pos, attacker);
    for (solution->plies = 0; fact.verdict == VERDICT_MATE && fact.plies > 0;) {
        if (solution->plies == MAX_PLIES)
            return false;
        Move *move = &solution->line[solution->plies];
        if (pos.turn == attacker) {
            *move = fact.move;
            position_play(&pos, *move);
            fact.plies--;
        } else {
            fact = play_longest_defence(solver, salt, &pos, fact.plies - 1, move);
        }
        solution->plies += fact.plies >= 0;
    }
    solution->spare = pos.hand[attacker];
    return fact.verdict == VERDICT_MATE;
}

static Answer ask_barred(Solver *solver, const Position *pos, Color attacker, Question question) {
    Claim claim = claim_of(pos, attacker, question.within, SCOPE_STRICT);
    claim.key ^= job_bar(solver, question.barred, question.barred_count, attacker);
    const Fact fact = job_settle(solver, pos, attacker, &claim, question.effort);
    job_bar(solver, NULL, 0, attacker);
    return (Answer){fact.verdict, fact.plies, fact.move, fact.hand};
}

static Answer ask(Solver *solver, const Position *pos, Color attacker, Question question) {
    const bool book = question.length == LENGTH_BOOK && question.within < ANY_PLIES - 1;
    const Claim claim =
        claim_of(pos, attacker, question.within, book ? SCOPE_LENIENT : SCOPE_STRICT);
    const Fact fact = settle_by_turns(solver, pos, attacker, claim, &question);
    if (!book || fact.verdict != VERDICT_MATE)
        return (Answer){fact.verdict, fact.plies, fact.move, fact.hand};
    LengthOracle *oracle = oracle_begin(solver, attacker, LENGTH_BOOK, 0, question.effort);
    const bool mates = oracle && oracle_within(oracle, pos, claim.plies);
    if (!oracle || oracle->gave_up)
        return (Answer){0};
    return (Answer){mates ? VERDICT_MATE : VERDICT_NOMATE,
                    .plies = mates && proof_is_within(&fact, claim.plies)
                                 ? fact.plies + 2 * fact.excess
                                 : claim.plies};
}

static Verdict solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                     Solution *solution) {
    const int limit = goal->has_max_plies ? MIN(goal->max_plies, ANY_PLIES) : ANY_PLIES;
    const Answer answer = ask(solver, pos, attacker, (Question){limit, .length = goal->length});
    if (answer.verdict != VERDICT_MATE) {
        solution->within = answer.verdict == VERDICT_NOMATE && answer.plies != ANY_PLIES;
        return answer.verdict;
    }
    const Claim claim =
        claim_of(pos, attacker, goal->length == LENGTH_BOOK ? ANY_PLIES : limit, SCOPE_STRICT);
    const Fact proof = job_settle(solver, pos, attacker, &claim, 0);
    if (!follow_proof(solver, *pos, attacker, proof, solution))
        return VERDICT_UNKNOWN;
    solution->longest = solution->plies;
    if (goal->length == LENGTH_ANY)
        return solution->longest <= limit ? VERDICT_MATE : VERDICT_UNKNOWN;
    // A line that falls short of the proof's bound has taken a defence that only looked long, and
    // is nothing to fall back on.
    if (solution->plies < proof.plies)
        solution->longest = NO_LINE_YET;
    if (goal->effort == 0)
        solver->best_plies = proof.plies;
    settle_length(solver, pos, attacker, goal, proof.plies, solution);
    return solution->longest <= limit ? VERDICT_MATE : VERDICT_UNKNOWN;
}

void solver_solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                  Solution *solution) {
    solution->within = solution->shortest = false;
    solution->tie_count = 0;
    table_enter(solver->table);
    solution->verdict = solve(solver, pos, attacker, goal, solution);
    table_leave(solver->table);
    if (solution->verdict != VERDICT_MATE) {
        solution->plies = solution->longest = 0;
        solution->spare = 0;
    }
}

Answer solver_ask(Solver *solver, const Position *pos, Color attacker, Question question) {
    table_enter(solver->table);
    const Answer answer =
        (question.barred_count > 0 ? ask_barred : ask)(solver, pos, attacker, question);
    table_leave(solver->table);
    return answer;
}
