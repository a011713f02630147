// The solver joins the stages: the prover finds the verdict, and the length stage the line.
#include "search/solver.h"

#include "rules/movegen.h"
#include "search/length/oracle.h"
#include "search/length/rounds.h"
#include "search/portfolio.h"

#include <stdlib.h>

struct Solver {
    Prover *prover;
    LengthOracle oracle;
};

static Solver *solver_on(Prover *prover) {
    Solver *solver = prover ? malloc(sizeof *solver) : NULL;
    if (solver)
        *solver = (Solver){prover, .oracle = {prover}};
    else
        prover_free(prover);
    return solver;
}

Solver *solver_new(size_t memory, int threads) {
    return solver_on(prover_new(memory - MIN(memory / 2, (size_t)CANONICAL_PROOF_BYTES), threads));
}

Solver *solver_share(Solver *owner) {
    return solver_on(prover_share(owner->prover));
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    prover_free(solver->prover);
    oracle_destroy(&solver->oracle);
    free(solver);
}

void solver_forget(Solver *solver) {
    prover_forget(solver->prover);
    oracle_forget(&solver->oracle);
}

void solver_begin(Solver *solver, const Limits *limits) {
    prover_begin(solver->prover, limits);
}

Progress solver_progress(const Solver *solver) {
    return prover_progress(solver->prover);
}

StopReason solver_stop_reason(const Solver *solver) {
    return solver->prover->stop;
}

// Plays the defence whose known mate is longest, and returns that mate. Its `plies` is -1 if there
// is no defence.
static Result play_longest_defence(Solver *solver, uint64_t salt, Position *pos, int within,
                                   Move *played) {
    const Color attacker = opponent(pos->turn);
    Result longest = {VERDICT_MATE, .plies = -1};
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    for (int i = 0; i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        const Query query = query_salted(salt, &after, attacker, within, COUNTING_STRICT);
        const Result result = prover_settle(solver->prover, &after, attacker, &query, 0);
        if (result.verdict != VERDICT_MATE)
            return result;
        if (result.plies > longest.plies) {
            longest = result;
            *played = moves[i];
        }
    }
    if (count > 0)
        position_play(pos, *played);
    return longest;
}

// Follows a proof from its root.
static bool follow_proof(Solver *solver, Position pos, Color attacker, Result result,
                         Solution *solution) {
    const uint64_t salt = salt_of(&pos, attacker);
    for (solution->plies = 0; result.verdict == VERDICT_MATE && result.plies > 0;) {
        if (solution->plies == MAX_PLIES)
            return false;
        Move *move = &solution->line[solution->plies];
        if (pos.turn == attacker) {
            *move = result.move;
            position_play(&pos, *move);
            result.plies--;
        } else {
            result = play_longest_defence(solver, salt, &pos, result.plies - 1, move);
        }
        solution->plies += result.plies >= 0;
    }
    solution->spare = pos.hand[attacker];
    return result.verdict == VERDICT_MATE;
}

static Answer ask_barred(Solver *solver, const Position *pos, Color attacker, Question question) {
    Query query = query_of(pos, attacker, question.within, COUNTING_STRICT);
    query.key ^= prover_bar(solver->prover, question.barred, question.barred_count, attacker);
    const Result result = prover_settle(solver->prover, pos, attacker, &query, question.effort);
    prover_bar(solver->prover, NULL, 0, attacker);
    return (Answer){result.verdict, result.plies, result.move, result.hand};
}

static Answer ask(Solver *solver, const Position *pos, Color attacker, Question question) {
    const bool book = question.length == LENGTH_BOOK && question.within < ANY_PLIES - 1;
    const Query query =
        query_of(pos, attacker, question.within, book ? COUNTING_LENIENT : COUNTING_STRICT);
    const Result result = portfolio_settle(solver->prover, pos, attacker, query, &question);
    if (result.verdict == VERDICT_UNKNOWN)
        return (Answer){.costs = portfolio_costs(&question, &result)};
    if (!book || result.verdict != VERDICT_MATE)
        return (Answer){result.verdict, result.plies, result.move, result.hand};
    LengthOracle *oracle = oracle_begin(&solver->oracle, attacker, LENGTH_BOOK, 0, question.effort);
    const bool mates = oracle && oracle_within(oracle, pos, query.plies);
    if (!oracle || oracle->gave_up)
        return (Answer){0};
    return (Answer){mates ? VERDICT_MATE : VERDICT_NOMATE,
                    .plies = mates && proof_is_within(&result, query.plies)
                                 ? result.plies + 2 * result.free_blocks
                                 : query.plies};
}

static Verdict solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                     Solution *solution) {
    const int limit = goal->has_max_plies ? MIN(goal->max_plies, ANY_PLIES) : ANY_PLIES;
    const Answer answer = ask(solver, pos, attacker, (Question){limit, .length = goal->length});
    if (answer.verdict != VERDICT_MATE) {
        solution->within = answer.verdict == VERDICT_NOMATE && answer.plies != ANY_PLIES;
        return answer.verdict;
    }
    const Query query =
        query_of(pos, attacker, goal->length == LENGTH_BOOK ? ANY_PLIES : limit, COUNTING_STRICT);
    const Result proof = prover_settle(solver->prover, pos, attacker, &query, 0);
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
        solver->prover->best_plies = proof.plies;
    settle_length(&solver->oracle, pos, attacker, goal, proof.plies, solution);
    return solution->longest <= limit ? VERDICT_MATE : VERDICT_UNKNOWN;
}

void solver_solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                  Solution *solution) {
    solution->within = solution->shortest = false;
    solution->tie_count = 0;
    tt_enter(solver->prover->table);
    solution->verdict = solve(solver, pos, attacker, goal, solution);
    tt_leave(solver->prover->table);
    if (solution->verdict != VERDICT_MATE) {
        solution->plies = solution->longest = 0;
        solution->spare = 0;
    }
}

Answer solver_ask(Solver *solver, const Position *pos, Color attacker, Question question) {
    tt_enter(solver->prover->table);
    const Answer answer =
        (question.barred_count > 0 ? ask_barred : ask)(solver, pos, attacker, question);
    tt_leave(solver->prover->table);
    return answer;
}
