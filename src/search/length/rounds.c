#include "search/length/rounds.h"

#include "search/length/best_line.h"

// All in nodes, so that the answer does not depend on the clock.
enum {
    FIRST_EFFORT = 16,     // for each question of the first round; every round has four times more
    STEADY_EFFORT = 256,   // enough for a flawless line that has stopped changing
    ROUNDS_NODES = 300000, // after which no new round starts
    SHORT_MATE_NODES = 1000000,
    SOLE_LINE_NODES = 800000,
};

typedef struct {
    Solver *solver;
    const Position *pos;
    Color attacker;
    const Goal *goal;
    Solution *solution;
    int bound;
} Task;

static uint64_t allowance(const Task *task, uint64_t usual) {
    return task->goal->effort > 0 ? MIN(task->goal->effort, usual) : usual;
}

// Measures with at most `effort` nodes a question, or exactly if that is 0. Returns the oracle, or
// NULL if it gave up.
static LengthOracle *measure(const Task *task, uint64_t effort, uint64_t total_nodes) {
    LengthOracle *oracle =
        oracle_begin(task->solver, task->attacker, task->goal->length, effort, total_nodes);
    if (!oracle)
        return NULL;
    present_line(oracle, task->pos, task->bound, task->solution);
    task->solver->best_plies = task->solution->plies;
    return oracle->gave_up ? NULL : oracle;
}

// In a game a long first mate often hides a short one that starts otherwise. Whatever is found here
// is left in the table.
static void look_for_short_mates(const Task *task) {
    enum { LONGEST = 15 };
    Solver *solver = task->solver;
    const uint64_t end = job_nodes(solver) + allowance(task, SHORT_MATE_NODES);
    Verdict verdict = VERDICT_NOMATE;
    for (int plies = 3; plies <= MIN(LONGEST, task->bound - 2) && verdict == VERDICT_NOMATE;
         plies += 2) {
        const Claim claim = claim_of(task->pos, task->attacker, plies, SCOPE_LENIENT);
        const uint64_t left = end - MIN(job_nodes(solver), end - 1);
        verdict = job_settle(solver, task->pos, task->attacker, &claim, left).verdict;
    }
}

// How the last round ended.
typedef struct {
    uint64_t effort;
    bool in_doubt;
    int flaws; // or UNSET
} Round;

static bool flaws_matter(const Task *task) {
    return task->goal->length == LENGTH_BOOK && task->goal->effort == 0 &&
           task->solution->longest > SOLE_PLIES && looks_composed(task->pos, task->attacker);
}

// More for a problem that was hard to prove, and while the line leaves a composer a spare piece.
static uint64_t rounds_allowance(const Task *task, uint64_t proof_nodes) {
    const bool is_odd = task->solution->spare != 0 && looks_composed(task->pos, task->attacker);
    return allowance(task, MAX(proof_nodes / 8, (uint64_t)ROUNDS_NODES) * (is_odd ? 3 : 1));
}

// Rounds of growing effort, until the line is steady. One with flaws is more likely a variation
// that has not been shortened enough, and must stay steady for longer.
static Round estimate_length(const Task *task) {
    const Solution *solution = task->solution;
    if (!looks_composed(task->pos, task->attacker))
        look_for_short_mates(task);
    uint64_t start = 0;
    for (Round round = {FIRST_EFFORT, true, UNSET};; round.effort *= 4) {
        const int before = solution->plies;
        LengthOracle *oracle = measure(task, round.effort, 0);
        // The first round mostly finishes the proof, in the side lines.
        if (round.effort == FIRST_EFFORT)
            start = job_nodes(task->solver);
        round.in_doubt = !oracle || oracle->doubts > 0;
        if (solution->plies != before)
            round.flaws = UNSET;
        if (!oracle || !round.in_doubt ||
            job_nodes(task->solver) - start >= rounds_allowance(task, start))
            return round;
        if (solution->plies != before || round.effort < STEADY_EFFORT)
            continue;
        if (round.flaws == UNSET)
            round.flaws = flaws_matter(task) ? count_flaws(oracle, task->pos, solution) : 0;
        // A composer's own line often has one flaw.
        const int doubts = MAX(round.flaws - 1, 0) + (solution->plies != solution->longest);
        if (round.effort >= (uint64_t)STEADY_EFFORT << 2 * MIN(doubts, 2))
            return round;
    }
}

// What a proof of the length is worth trying for, unasked: its cost rises steeply with the plies.
static uint64_t nodes_for_proof(int plies, bool in_doubt) {
    if (plies <= 11)
        return 1000000;
    return plies <= 17 || !in_doubt ? 15000 : 1000;
}

void settle_length(Solver *solver, const Position *pos, Color attacker, const Goal *goal,
                   Solution *solution) {
    const Task task = {solver, pos, attacker, goal, solution, solution->longest};
    bool must_prove = goal->length == LENGTH_STRICT || goal->shortest;
    Round round = {FIRST_EFFORT, true, UNSET};
    if (must_prove)
        measure(&task, round.effort, 0);
    else
        round = estimate_length(&task);
    must_prove |= goal->has_max_plies && solution->longest > goal->max_plies;
    const uint64_t proof_nodes =
        allowance(&task, nodes_for_proof(solution->longest, round.in_doubt));
    solution->shortest = measure(&task, 0, must_prove ? 0 : proof_nodes) != NULL;
    if (solution->shortest)
        round = (Round){0, false, UNSET};

    if (!flaws_matter(&task) || round.flaws == 0)
        return;
    LengthOracle *oracle = oracle_begin(solver, attacker, goal->length, round.effort,
                                        must_prove ? 25 * SOLE_LINE_NODES : SOLE_LINE_NODES);
    if (!oracle)
        return;
    const int flaws = round.flaws == UNSET ? count_flaws(oracle, pos, solution) : round.flaws;
    if (flaws > 0)
        prefer_sole_line(oracle, pos, task.bound, flaws, solution);
}
