// A search with no bound finds most brinkmates soonest, and one that deepens finds the short ones
// and proves their length. They take turns on one graph.
#include "analysis/brinkmate/brinkmate.h"

#include <stdlib.h>

enum {
    FIRST_TURN = 8000,
    DEEPENING_SHARE = 24,   // of each turn, until there is a verdict
    SHORTENING = 2000000,   // nodes for the length, unless the verdict took more
    MATE_EFFORT = 10000000, // nodes to learn whether checks alone would have done
    LINE_EFFORT = 30000,    // nodes for each question along the line
};
#define SHORTENING_SHARE 0.7 // of the job's limits
#define LINE_SHARE 0.85

typedef struct {
    BrinkSearch *search;
    BrinkPlace root;
    int least; // the least length that the side to move allows
    int floor; // every length below this is refuted
} Task;

BrinkSearch *brinkmate_search_new(BudgetedSolver solver, LengthRule length, size_t memory) {
    BrinkSearch *search = calloc(1, sizeof *search);
    if (search) {
        search->solver = solver;
        search->memory = memory;
        search->is_lenient = length == LENGTH_BOOK;
    }
    return search;
}

void brinkmate_search_free(BrinkSearch *search) {
    if (search)
        search_free(search);
    free(search);
}

static uint64_t nodes_after(const Task *task, uint64_t effort) {
    return budget_used(&task->search->solver).nodes + effort;
}

// Sets the search's deadline, and returns the last node for a stage of about `effort`.
static uint64_t begin_stage(const Task *task, uint64_t effort, double share) {
    const Budget *budget = task->search->solver.budget;
    task->search->deadline = budget->limits.seconds * share;
    const uint64_t end = effort == UINT64_MAX ? effort : nodes_after(task, effort);
    return budget->nodes ? MIN(end, (uint64_t)((double)budget->nodes * share)) : end;
}

static bool is_over(const Task *task, uint64_t end) {
    task->search->until = end;
    return search_is_spent(task->search);
}

static void deepen(Task *task, int most) {
    while (task->floor <= most &&
           length_within(task->search, &task->root, task->floor) == VERDICT_NOMATE &&
           task->root.node->refuted != ANY_PLIES)
        task->floor += 2;
}

static int known(const Task *task) {
    return length_known(task->search, task->root.node);
}

// `most` may be ANY_PLIES.
static Verdict decide(Task *task, int most) {
    BrinkSearch *search = task->search;
    for (uint64_t effort = FIRST_TURN;; effort += effort / 2) {
        search->until = nodes_after(task, MAX(effort / DEEPENING_SHARE, FIRST_TURN));
        deepen(task, MIN(most, MAX_BRINKMATE_PLIES));
        if (known(task) < ANY_PLIES && known(task) <= most)
            return VERDICT_MATE;
        search->until = nodes_after(task, effort);
        const Verdict verdict = most == ANY_PLIES ? search_within(search, &task->root, most)
                                                  : length_within(search, &task->root, most);
        if (verdict != VERDICT_UNKNOWN || !search_is_spent(search) || is_over(task, UINT64_MAX))
            return verdict;
    }
}

static void shorten(Task *task, uint64_t end) {
    BrinkSearch *search = task->search;
    for (uint64_t effort = FIRST_TURN; task->floor < known(task) && !is_over(task, end);
         effort += effort / 2) {
        search->until = MIN(end, nodes_after(task, effort));
        deepen(task, known(task) - 2);
        search->until = MIN(end, nodes_after(task, effort));
        Verdict verdict = VERDICT_MATE;
        while (verdict == VERDICT_MATE && task->floor < known(task))
            verdict = length_within(search, &task->root, known(task) - 2);
        if (verdict == VERDICT_NOMATE)
            task->floor = known(task);
        else if (!search_is_spent(search))
            break;
    }
}

static void present(Task *task, const Goal *goal, Brinkmate *result) {
    BrinkSearch *search = task->search;
    const bool may_mate = task->least < 0 || position_in_check(&task->root.pos);
    const bool wants_proof = goal->shortest || goal->length == LENGTH_STRICT;
    const uint64_t usual = goal->effort ? goal->effort : MAX(SHORTENING, nodes_after(task, 0));
    if (goal->length != LENGTH_ANY)
        shorten(task, begin_stage(task, wants_proof ? UINT64_MAX : usual, SHORTENING_SHARE));
    search->until = begin_stage(task, MATE_EFFORT, LINE_SHARE);
    if (may_mate)
        deepen(task, task->least);
    if (known(task) > MAX_BRINKMATE_PLIES) {
        search->solver.budget->stop = STOP_DEPTH;
        return;
    }
    search->until = begin_stage(task, usual / 2, LINE_SHARE);
    const uint64_t effort = goal->length == LENGTH_ANY ? LINE_EFFORT / 30 : LINE_EFFORT;
    const int plies = length_find_line(search, &task->root, known(task), effort, result->line);
    if (search->lacks_memory)
        return;
    result->verdict = plies < 0 ? BRINKMATE_MATE : BRINKMATE_FOUND;
    result->plies = MAX(plies, 0);
    result->shortest = task->floor >= plies;
    result->mate_is_open = plies >= 0 && may_mate && task->floor == task->least;
}

void brinkmate_solve(BrinkSearch *search, const Position *pos, const Goal *goal,
                     Brinkmate *result) {
    *result = (Brinkmate){.none_within = MATE_PLIES};
    const int least = pos->turn == search->solver.attacker ? MATE_PLIES : 0;
    Task task = {search, search_root(search, pos), least, least};
    if (!task.root.node)
        return;
    const int bound = MIN(goal->max_plies, MAX_BRINKMATE_PLIES);
    search->deadline = 0;
    const Verdict verdict =
        decide(&task, goal->has_max_plies ? bound - (bound - least) % 2 : ANY_PLIES);
    if (verdict == VERDICT_MATE)
        present(&task, goal, result);
    result->none_within = task.floor - 2;
    if (verdict == VERDICT_NOMATE) {
        result->verdict = BRINKMATE_NONE;
        result->none_within = task.root.node->refuted == ANY_PLIES ? ANY_PLIES : bound;
    }
}
