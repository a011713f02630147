#include "search/length.h"

#include "search/present.h"

// All in nodes, so that the answer does not depend on the clock.
enum {
    FIRST_EFFORT = 16,     // for each question of the first round; every round has four times more
    STEADY_EFFORT = 256,   // enough for a flawless line that has stopped changing
    ROUNDS_NODES = 300000, // after which no new round starts
    SHORT_MATE_NODES = 1000000,
    SOLE_LINE_NODES = 2000000,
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

// Measures with at most `effort` nodes a question, or exactly if that is 0. Returns the gauge, or
// NULL if it gave up.
static Gauge *measure(const Task *task, uint64_t effort, uint64_t total_nodes) {
    Gauge *gauge =
        gauge_begin(task->solver, task->attacker, task->goal->length, effort, total_nodes);
    if (!gauge)
        return NULL;
    present_line(gauge, task->pos, task->bound, task->solution);
    task->solver->best_plies = task->solution->plies;
    return gauge->gave_up ? NULL : gauge;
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

static int flaws_of(const Task *task, Gauge *gauge) {
    const bool worth_counting = task->solution->longest > SOLE_PLIES && task->goal->effort == 0;
    return worth_counting ? count_flaws(gauge, task->pos, task->solution) : 0;
}

// Rounds of growing effort, until the line is steady. One with flaws is more likely a variation
// that has not been shortened enough, and must stay steady for longer.
static Round estimate_length(const Task *task) {
    const Solution *solution = task->solution;
    if (!looks_composed(task->pos, task->attacker))
        look_for_short_mates(task);
    const uint64_t end = job_nodes(task->solver) + allowance(task, ROUNDS_NODES);
    for (Round round = {FIRST_EFFORT, true, UNSET};; round.effort *= 4) {
        const int before = solution->plies;
        Gauge *gauge = measure(task, round.effort, 0);
        round.in_doubt = !gauge || gauge->doubts > 0;
        if (solution->plies != before)
            round.flaws = UNSET;
        if (!gauge || !round.in_doubt || job_nodes(task->solver) >= end)
            return round;
        if (solution->plies != before || round.effort < STEADY_EFFORT)
            continue;
        if (round.flaws == UNSET)
            round.flaws = flaws_of(task, gauge);
        const int doubts = round.flaws + (solution->plies != solution->longest);
        if (round.effort >= (uint64_t)STEADY_EFFORT << 2 * MIN(doubts, 2))
            return round;
    }
}

// What a proof of the length is worth trying for, unasked: its cost rises steeply with the plies.
static uint64_t nodes_for_proof(int plies, bool in_doubt) {
    if (plies <= 11)
        return 1000000;
    return plies <= 17 || !in_doubt ? 30000 : 1000;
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

    Gauge *gauge = gauge_begin(solver, attacker, goal->length, round.effort,
                               must_prove ? 10 * SOLE_LINE_NODES : SOLE_LINE_NODES);
    const int flaws = gauge && round.flaws == UNSET ? flaws_of(&task, gauge) : round.flaws;
    if (gauge && flaws > 0)
        prefer_sole_line(gauge, pos, task.bound, flaws, solution);
}
