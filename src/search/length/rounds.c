#include "search/length/rounds.h"

#include "rules/movegen.h"
#include "search/length/best_line.h"
#include "search/length/short_cut.h"

// All in nodes, so that the answer does not depend on the clock.
enum {
    FIRST_EFFORT = 16,     // for each question of the first round; every round has four times more
    STEADY_EFFORT = 256,   // enough for a line that has stopped changing
    ROUNDS_NODES = 300000, // after which no new round starts
    SPARE_MULTIPLE = 3,
    SHORT_MATE_NODES = 1000000,
    // A long work may have a loop too many, and the way round it shows only to a larger effort.
    LONG_PLIES = 300,
    LONG_STEADY_EFFORT = 4096,
    LONG_NODES_A_PLY = 4000,
    // For a proof of the length that nobody asked for. Its cost rises steeply with the plies.
    SHORT_PLIES = 11,
    SHORT_PROOF_NODES = 1000000,
    PROOF_MULTIPLE = 3, // of the nodes spent so far, so that an easy problem stays quick
    LEAST_PROOF_NODES = 90000,
    MOST_PROOF_NODES = 240000,
    SIDE_PROOF_NODES = 3000, // under a goal with an effort, which is one of many side lines
    MENDING_TRIES = 4,       // that leave the length as it was
    CANONICAL_PLIES = 7,     // below which the other checks are soon refuted
};

// In place of the nodes spent, for a proof that was asked for.
static const uint64_t UNBOUNDED = UINT64_MAX;

typedef struct {
    LengthOracle *oracle;
    Prover *prover;
    const Position *pos;
    Color attacker;
    const Goal *goal;
    Solution *solution;
    int bound;
} LengthTask;

static uint64_t allowance(const LengthTask *task, uint64_t usual) {
    return task->goal->effort > 0 ? MIN(task->goal->effort, usual) : usual;
}

static int allowed_excess(const LengthTask *task) {
    if (task->goal->length != LENGTH_BOOK || !looks_composed(task->pos, task->attacker))
        return 0;
    return task->goal->excess > 0 ? task->goal->excess : USUAL_EXCESS;
}

static LengthOracle *begin_oracle(const LengthTask *task, uint64_t effort, uint64_t nodes) {
    LengthOracle *oracle =
        oracle_begin(task->oracle, task->attacker, task->goal->length, effort, nodes);
    if (oracle)
        oracle->gives_up_early = nodes > 0 && task->solution->longest > SHORT_PLIES;
    return oracle;
}

// Measures with at most `effort` nodes a question, or exactly if that is 0. Returns whether it gave
// the solution a line.
static bool measure(const LengthTask *task, uint64_t effort, uint64_t total_nodes) {
    LengthOracle *oracle = begin_oracle(task, effort, total_nodes);
    const bool found = oracle && find_best_line(oracle, task->pos, task->bound,
                                                allowed_excess(task), task->solution);
    if (found && task->goal->effort == 0)
        task->prover->best_plies = task->solution->longest;
    return found;
}

// In a game a long first mate often hides a short one that starts otherwise. Whatever is found here
// is left in the table.
static void look_for_short_mates(const LengthTask *task) {
    enum { LONGEST = 15 };
    Prover *prover = task->prover;
    const uint64_t end = prover_nodes(prover) + allowance(task, SHORT_MATE_NODES);
    Verdict verdict = VERDICT_NOMATE;
    for (int plies = 3;
         plies <= MIN(LONGEST, task->solution->longest - 2) && verdict == VERDICT_NOMATE;
         plies += 2) {
        const Query query = query_of(task->pos, task->attacker, plies, COUNTING_LENIENT);
        const uint64_t left = end - MIN(prover_nodes(prover), end - 1);
        verdict = prover_settle(prover, task->pos, task->attacker, &query, left).verdict;
    }
}

// A composer seldom leaves a piece over in the longest line, so one that does has often missed a
// quicker mate. It is worth this many times the usual work.
static uint64_t suspicion(const LengthTask *task) {
    const Solution *solution = task->solution;
    const bool leaves_piece = solution->spare != 0 || solution->plies < solution->longest;
    return leaves_piece && looks_composed(task->pos, task->attacker) ? SPARE_MULTIPLE : 1;
}

// More for a problem that was hard to prove, and for a long work.
static uint64_t rounds_allowance(const LengthTask *task, uint64_t proof_nodes) {
    const Solution *solution = task->solution;
    const uint64_t nodes = solution->longest > LONG_PLIES
                               ? (uint64_t)solution->longest * LONG_NODES_A_PLY
                               : ROUNDS_NODES;
    return allowance(task, MAX(proof_nodes / 8, nodes) * suspicion(task));
}

// Rounds of growing effort, until the length is steady, or short enough to be proved outright.
// Returns the effort of the last.
static uint64_t estimate_length(const LengthTask *task) {
    const Solution *solution = task->solution;
    Prover *prover = task->prover;
    uint64_t start = 0;
    for (uint64_t effort = FIRST_EFFORT;; effort *= 4) {
        const int before = solution->longest;
        const bool in_doubt = !measure(task, effort, 0) || task->oracle->doubts > 0;
        if (prover->stop != STOP_NONE || !in_doubt || solution->longest <= SHORT_PLIES)
            return effort;
        if (effort == FIRST_EFFORT && !looks_composed(task->pos, task->attacker))
            look_for_short_mates(task);
        // The first round mostly finishes the proof, in the side lines.
        if (effort == FIRST_EFFORT)
            start = prover_nodes(prover);
        const uint64_t steady = before > LONG_PLIES ? LONG_STEADY_EFFORT : STEADY_EFFORT;
        if ((solution->longest == before && effort >= steady) ||
            prover_nodes(prover) - start >= rounds_allowance(task, start))
            return effort;
    }
}

// What a proof of the line's length is worth trying for, unasked, after rounds that `spent` so
// many nodes. 0 is no bound.
static uint64_t nodes_for_proof(const LengthTask *task, uint64_t spent) {
    if (spent == UNBOUNDED)
        return 0;
    if (task->solution->longest <= SHORT_PLIES)
        return allowance(task, SHORT_PROOF_NODES);
    if (task->goal->effort > 0)
        return allowance(task, SIDE_PROOF_NODES);
    const uint64_t nodes = PROOF_MULTIPLE * spent;
    return MIN(MAX(nodes, (uint64_t)LEAST_PROOF_NODES), (uint64_t)MOST_PROOF_NODES) *
           suspicion(task);
}

typedef enum { LINE_OPEN, LINE_PROVED, LINE_WRONG } LineTest;

static const Move *longest_line(const Solution *solution) {
    return solution->plies < solution->longest ? solution->variation : solution->line;
}

// Has each position of the longest line, from `least` plies before its end back to its start, the
// length that the line gives it? Each refutation of a quicker mate is part of the next.
static LineTest test_line(const LengthTask *task, int least, uint64_t nodes) {
    const Solution *solution = task->solution;
    const Move *line = longest_line(solution);
    LengthOracle *oracle = begin_oracle(task, 0, nodes);
    bool holds = true;
    for (int left = least; oracle && left <= solution->longest && holds; left++) {
        Position pos = *task->pos;
        for (int ply = 0; ply < solution->longest - left; ply++)
            position_play(&pos, line[ply]);
        holds = !oracle_within(oracle, &pos, left - 2) && oracle_within(oracle, &pos, left);
    }
    if (!oracle || oracle->gave_up)
        return LINE_OPEN;
    return holds ? LINE_PROVED : LINE_WRONG;
}

// For a line that cannot be proved from its start: only mending is left.
static LineTest look_for_short_cut(const LengthTask *task, uint64_t nodes) {
    const LineTest test = test_line(task, 0, 1 + nodes / 30);
    if (test != LINE_OPEN)
        return test;
    LengthOracle *oracle = begin_oracle(task, 0, 1 + nodes / 2);
    return oracle && line_has_short_cut(oracle, task->pos, longest_line(task->solution),
                                        task->solution->longest, nodes / 4)
               ? LINE_WRONG
               : LINE_OPEN;
}

// Some short cuts are found soonest from the start, where the search may choose among all the
// variations, and others from the far end. Each goes into the solution at once, so that a limit
// loses nothing, and earns the line another try.
static LineTest mend_line(const LengthTask *task, uint64_t effort, uint64_t spent) {
    const Solution *solution = task->solution;
    LineTest test = LINE_WRONG;
    for (int tries = 0; test == LINE_WRONG && tries < MENDING_TRIES;) {
        const int before = solution->longest;
        const uint64_t nodes = nodes_for_proof(task, spent);
        test = test_line(task, before, nodes);
        if (test == LINE_OPEN && before > SHORT_PLIES)
            test = look_for_short_cut(task, nodes);
        else if (test != LINE_WRONG)
            test = test_line(task, 0, (nodes + 2) / 3);
        if (test == LINE_WRONG) {
            oracle_forget(task->oracle);
            measure(task, effort, 0);
        }
        tries += solution->longest >= before;
    }
    return test;
}

// A long book line has a bound on its search for ties, and so has less to gain.
static bool wants_canonical_proof(const LengthTask *task) {
    const int plies = task->solution->longest;
    return !task->oracle->canonical.is_searched && task->goal->effort == 0 &&
           plies >= CANONICAL_PLIES &&
           (plies <= SHORT_PLIES || task->goal->length == LENGTH_STRICT) &&
           looks_composed(task->pos, task->attacker);
}

// Beyond the length, an exact oracle settles the ties and shows that no longest line is clean.
typedef enum { PROVED_NOTHING, PROVED_LENGTH, PROVED_CHOICE } LineProof;

// Each step may take about nodes_for_proof().
static LineProof prove_line(const LengthTask *task, uint64_t effort, uint64_t spent) {
    const Solution *solution = task->solution;
    const LineTest test =
        solution->longest == NO_LINE_YET ? LINE_WRONG : mend_line(task, effort, spent);
    if (test == LINE_OPEN)
        return PROVED_NOTHING;
    const bool can_stand = test == LINE_PROVED && solution->plies == solution->longest;
    const bool only_ties_are_left = can_stand && !solution->spare && solution->plies > SHORT_PLIES;
    const uint64_t nodes = nodes_for_proof(task, spent);
    if (wants_canonical_proof(task))
        canonical_proof_search(&task->oracle->canonical, task->prover, task->pos, task->attacker);
    if (measure(task, 0, only_ties_are_left ? (nodes + 3) / 4 : nodes))
        return PROVED_CHOICE;
    return can_stand ? PROVED_LENGTH : PROVED_NOTHING;
}

void settle_length(LengthOracle *oracle, const Position *pos, Color attacker, const Goal *goal,
                   int bound, Solution *solution) {
    const LengthTask task = {oracle, oracle->prover, pos, attacker, goal, solution, bound};
    if (goal->effort == 0)
        oracle->canonical.is_searched = false;
    const uint64_t effort = estimate_length(&task);
    LineProof proof = prove_line(&task, effort, prover_nodes(task.prover));
    const bool must_prove = goal->length == LENGTH_STRICT || goal->shortest ||
                            solution->longest == NO_LINE_YET ||
                            (goal->has_max_plies && solution->longest > goal->max_plies);
    if (must_prove && proof == PROVED_NOTHING)
        proof = prove_line(&task, effort, UNBOUNDED);
    else if (must_prove && proof == PROVED_LENGTH)
        measure(&task, 0, 0);
    solution->shortest = proof != PROVED_NOTHING;
}
