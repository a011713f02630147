// Solves random and mutated positions of every game, with small tables and several threads, and
// checks each verdict with the verifier and, where a naive search reaches, each length.
//
//     soak [POSITIONS [SEED]]
#include "rules/sfen.h"
#include "search/certify.h"

#include <stdio.h>
#include <stdlib.h>

enum { NAIVE_EFFORT = 400, POOL = 64 };

static const struct {
    size_t memory;
    int threads;
} SETUPS[] = {{32 << 10, 1}, {128 << 10, 2}, {1 << 20, 1}, {4 << 20, 3}};

typedef struct {
    long verdicts[3], within, lengths, faults;
    int longest;
} Counts;

typedef struct {
    Random random;
    Solver *solvers[COUNT_OF(SETUPS)];
    Sample pool[GAME_COUNT][POOL]; // mates, whose neighbours are richer than random positions
    long pooled[GAME_COUNT];
    Counts counts[GAME_COUNT];
    Solution solution;
} Soak;

static Sample next_sample(Soak *soak, GameId game) {
    Random *random = &soak->random;
    const int pooled = (int)MIN(soak->pooled[game], POOL);
    if (pooled > 0 && random_below(random, 2))
        return sample_mutated(&soak->pool[game][random_below(random, pooled)], random);
    Sample sample = sample_random(game, random);
    const RuleSettings settings = {0, (Setting)random_below(random, 3),
                                   (Setting)random_below(random, 3)};
    Error ignored;
    const Rules *rules = random_below(random, 16) ? NULL : rules_with(game, settings, &ignored);
    sample.pos.rules = rules ? rules : sample.pos.rules;
    return sample;
}

static Goal next_goal(Random *random) {
    return (Goal){.length = (LengthRule)random_below(random, 3),
                  .has_max_plies = random_below(random, 4) == 0,
                  .max_plies = random_below(random, 12)};
}

// A few hard positions would take all the time, so most searches are kept short.
static uint64_t next_node_limit(Random *random) {
    const int draw = random_below(random, 400);
    return draw == 0 ? 200000 : draw < 40 ? 6000 : 600;
}

static bool length_holds(const Sample *sample, const Goal *goal, const Solution *solution,
                         Counts *counts) {
    if (!solution->shortest)
        return true;
    const int length = naive_length(sample, goal->length, solution->longest, NAIVE_EFFORT);
    counts->lengths += length != NAIVE_GAVE_UP;
    return length == NAIVE_GAVE_UP || length == solution->longest;
}

static bool answer_holds(Solver *solver, const Sample *sample, const Goal *goal,
                         const Solution *solution, Counts *counts, Error *error) {
    solver_begin(solver, &(Limits){0});
    if (!certify(solver, sample, goal, solution, NULL, error))
        return false;
    if (solution->verdict != VERDICT_MATE)
        return true;
    if (!line_holds(sample, goal->length, solution))
        return error_set(error, "the line does not mate");
    if (goal->has_max_plies && solution->longest > goal->max_plies)
        return error_set(error, "the mate is longer than was asked for");
    return length_holds(sample, goal, solution, counts) ||
           error_set(error, "the length %d is wrong", solution->longest);
}

static void print_fault(const Sample *sample, const Goal *goal, int setup, const Error *error) {
    static const char *const RULES[] = {"book", "strict", "any"};
    const Game *game = &sample->pos.rules->game;
    printf("%s (%zu KiB, %d threads):\n  tsume solve --game %s --pawn-drop-mate %s --try-rule %s "
           "--attacker %s --length %s --sfen '%s'",
           error->message, SETUPS[setup].memory >> 10, SETUPS[setup].threads, game->name,
           game->allows_pawn_drop_mate ? "on" : "off", game->has_try ? "on" : "off",
           sample->attacker == SENTE ? "sente" : "gote", RULES[goal->length],
           sfen_of(&sample->pos, 1).text);
    printf(goal->has_max_plies ? " --max-plies %d\n" : "\n", goal->max_plies);
    fflush(stdout);
}

static void soak_one(Soak *soak, GameId game) {
    Random *random = &soak->random;
    const Sample sample = next_sample(soak, game);
    const Goal goal = next_goal(random);
    const int setup = random_below(random, COUNT_OF(SETUPS));
    Solver *solver = soak->solvers[setup];
    Solution *solution = &soak->solution;
    Counts *counts = &soak->counts[game];
    // Mostly the table keeps what other problems, of other games too, have left in it.
    if (random_below(random, 64) == 0)
        solver_forget(solver);
    solver_begin(solver, &(Limits){.nodes = next_node_limit(random)});
    solver_solve(solver, &sample.pos, sample.attacker, &goal, solution);
    counts->verdicts[solution->verdict]++;
    counts->within += solution->within;
    counts->longest = MAX(counts->longest, solution->plies);
    Error error;
    if (solution->verdict != VERDICT_UNKNOWN &&
        !answer_holds(solver, &sample, &goal, solution, counts, &error)) {
        counts->faults++;
        print_fault(&sample, &goal, setup, &error);
    }
    if (solution->plies >= 3)
        soak->pool[game][soak->pooled[game]++ % POOL] = sample;
}

// Returns the number of faults.
static long print_counts(const Soak *soak) {
    long faults = 0;
    printf("%-10s %8s %8s %8s %8s %8s %8s %7s\n", "game", "mate", "no mate", "within N", "unknown",
           "lengths", "longest", "faults");
    for (GameId game = 0; game < GAME_COUNT; game++) {
        const Counts *counts = &soak->counts[game];
        printf("%-10s %8ld %8ld %8ld %8ld %8ld %8d %7ld\n", game_of(game)->name,
               counts->verdicts[VERDICT_MATE], counts->verdicts[VERDICT_NOMATE] - counts->within,
               counts->within, counts->verdicts[VERDICT_UNKNOWN], counts->lengths, counts->longest,
               counts->faults);
        faults += counts->faults;
    }
    return faults;
}

int main(int argc, char **argv) {
    static Soak soak;
    const long positions = argc > 1 ? strtol(argv[1], NULL, 10) : 1000000;
    soak.random.state = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    for (int i = 0; i < COUNT_OF(SETUPS); i++) {
        soak.solvers[i] = solver_new(SETUPS[i].memory, SETUPS[i].threads);
        if (!soak.solvers[i])
            return 2;
    }
    for (long i = 0; i < positions; i++)
        soak_one(&soak, (GameId)(i % GAME_COUNT));
    for (int i = 0; i < COUNT_OF(SETUPS); i++) {
        solver_free(soak.solvers[i]);
        soak.solvers[i] = NULL;
    }
    return print_counts(&soak) > 0;
}
