#include "search/length.h"

#include "search/present.h"

// All in nodes, so that the answer does not depend on the clock.
enum {
    FIRST_EFFORT = 16,      // for each question of the first round; every round has four times more
    STEADY_EFFORT = 256,    // enough for a line that has stopped changing
    SUSPECT_NODES = 400000, // for all rounds, while the line does not look like a composer's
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
static const Gauge *measure(const Task *task, uint64_t effort, uint64_t total_nodes) {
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

// Rounds of growing effort, until the line is steady. Returns whether any question was left open.
static bool estimate_length(const Task *task) {
    const Solution *solution = task->solution;
    const bool composed = looks_composed(task->pos, task->attacker);
    if (!composed)
        look_for_short_mates(task);
    const uint64_t end = job_nodes(task->solver) + allowance(task, SUSPECT_NODES);
    for (uint64_t effort = FIRST_EFFORT;; effort *= 4) {
        const int before = solution->plies;
        const Gauge *gauge = measure(task, effort, 0);
        if (!gauge || gauge->doubts == 0)
            return !gauge;
        const bool suspect =
            composed && (solution->spare != 0 || solution->plies != solution->longest);
        const bool steady = solution->plies == before && effort >= STEADY_EFFORT && !suspect;
        if (steady || job_nodes(task->solver) >= end)
            return true;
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
    uint64_t proof_nodes = 0;
    if (must_prove) {
        measure(&task, FIRST_EFFORT, 0);
    } else {
        const bool in_doubt = estimate_length(&task);
        must_prove = goal->has_max_plies && solution->longest > goal->max_plies;
        proof_nodes =
            must_prove ? 0 : allowance(&task, nodes_for_proof(solution->longest, in_doubt));
    }
    solution->shortest = measure(&task, 0, proof_nodes) != NULL;
    if (goal->effort > 0)
        return;
    Gauge *gauge =
        gauge_begin(solver, attacker, goal->length, solution->shortest ? 0 : STEADY_EFFORT,
                    must_prove ? 10 * SOLE_LINE_NODES : SOLE_LINE_NODES);
    if (gauge)
        prefer_sole_line(gauge, pos, task.bound, solution);
}
