#include "search/solver.h"

#include "rules/movegen.h"
#include "search/present.h"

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

typedef struct {
    Solver *solver;
    const Position *pos;
    Color attacker;
    const Goal *goal;
    Solution *solution;
} Task;

// Measures with at most `effort` nodes a question, or exactly if that is 0. Returns the gauge, or
// NULL if it gave up.
static const Gauge *measure(const Task *task, int bound, uint64_t effort, uint64_t total_nodes) {
    Solution *solution = task->solution;
    Gauge *gauge =
        gauge_begin(task->solver, task->attacker, task->goal->length, effort, total_nodes);
    if (!gauge)
        return NULL;
    present_line(gauge, task->pos, bound, solution);
    task->solver->best_plies = solution->plies;
    return gauge->gave_up ? NULL : gauge;
}

// In a game a long first mate often hides a short one that starts otherwise, and small cuts to the
// long one never lead there. Whatever is found here is left in the table.
static void look_for_short_mates(const Task *task, int bound) {
    enum { LONGEST = 15, EFFORT = 300000 };
    const uint64_t end =
        job_nodes(task->solver) + (task->goal->effort ? task->goal->effort : EFFORT);
    Verdict verdict = VERDICT_NOMATE;
    for (int plies = 3; verdict == VERDICT_NOMATE && job_nodes(task->solver) < end &&
                        plies <= MIN(LONGEST, bound - 2);
         plies += 2) {
        const Claim claim = claim_of(task->pos, task->attacker, plies, SCOPE_LENIENT);
        const uint64_t left = end - MIN(job_nodes(task->solver), end - 1);
        verdict = job_settle(task->solver, task->pos, task->attacker, &claim, left).verdict;
    }
}

static void shorten(const Task *task, int bound) {
    Solution *solution = task->solution;
    const Goal *goal = task->goal;
    const bool must_prove = goal->length == LENGTH_STRICT || goal->shortest;
    const bool composed = looks_composed(task->pos, task->attacker);
    if (!must_prove && !composed)
        look_for_short_mates(task, bound);
    const uint64_t start = job_nodes(task->solver);
    bool guessed = true;
    for (uint64_t effort = P[43]; guessed; effort *= P[44]) {
        const int before = solution->plies;
        const Gauge *gauge = measure(task, bound, effort, 0);
        if (!gauge)
            break;
        guessed = gauge->doubts > 0;
        const uint64_t spent = job_nodes(task->solver) - start;
#ifdef TUNE
        if (P[63])
            __builtin_printf("  effort %lu: %d/%d spare %d nodes %lu+%lu\n", effort,
                             solution->plies, solution->longest, hand_total(solution->spare), start,
                             spent);
#endif
        if (!must_prove && goal->effort > 0 && spent >= goal->effort)
            break;
        const bool suspect =
            composed && (solution->spare != 0 || solution->plies != solution->longest);
        if (must_prove                              ? effort >= P[48]
            : solution->plies == before && !suspect ? effort >= P[45] || spent > P[49] * 1000
                                                    : spent >= P[46] * 1000 + P[47] * start)
            break;
    }
    const bool too_long = goal->has_max_plies && solution->longest > goal->max_plies;
    const uint64_t allowance = must_prove || too_long    ? 0
                               : goal->effort > 0        ? goal->effort
                               : solution->longest <= 11 ? 1000000
                               : solution->longest <= 17 ? P[50] * 1000
                               : guessed                 ? 1000
                                                         : 50000;
    solution->shortest = measure(task, bound, 0, allowance) != NULL;
    Gauge *gauge = gauge_begin(task->solver, task->attacker, goal->length,
                               solution->shortest ? 0 : P[45], must_prove ? 0 : 2000000);
    if (gauge && goal->effort == 0)
        prefer_sole_line(gauge, task->pos, bound, solution);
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
    const Fact fact = job_settle(solver, pos, attacker, &claim, question.effort);
    if (!book || fact.verdict != VERDICT_MATE)
        return (Answer){fact.verdict, fact.plies, fact.move, fact.hand};
    Gauge *gauge = gauge_begin(solver, attacker, LENGTH_BOOK, 0, question.effort);
    const bool mates = gauge && gauge_within(gauge, pos, claim.plies);
    if (!gauge || gauge->gave_up)
        return (Answer){0};
    return (Answer){mates ? VERDICT_MATE : VERDICT_NOMATE,
                    .plies = mates && proof_is_within(&fact, claim.plies)
                                 ? fact.plies + 2 * fact.excess
                                 : claim.plies};
}

static Verdict solve(const Task *task) {
    const Goal *goal = task->goal;
    Solution *solution = task->solution;
    const int limit = goal->has_max_plies ? MIN(goal->max_plies, ANY_PLIES) : ANY_PLIES;
    Answer answer =
        ask(task->solver, task->pos, task->attacker, (Question){limit, .length = goal->length});
    if (answer.verdict != VERDICT_MATE) {
        solution->within = answer.verdict == VERDICT_NOMATE && answer.plies != ANY_PLIES;
        return answer.verdict;
    }
    // A first line, to fall back on if a limit ends the work.
    const Fact proof = settle_within(task->solver, task->pos, task->attacker,
                                     goal->length == LENGTH_BOOK ? ANY_PLIES : limit);
    if (!follow_proof(task->solver, *task->pos, task->attacker, proof, solution))
        return VERDICT_UNKNOWN;
    task->solver->best_plies = solution->plies;
    solution->longest = solution->plies;
    if (goal->length != LENGTH_ANY)
        shorten(task, proof.plies);
    return solution->longest <= limit ? VERDICT_MATE : VERDICT_UNKNOWN;
}

void solver_solve(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                  Solution *solution) {
    solution->within = solution->shortest = false;
    table_enter(solver->table);
    solution->verdict = solve(&(Task){solver, pos, attacker, goal, solution});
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
