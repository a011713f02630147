// Node counts are chaotic, so each problem is solved with the constants pushed one way at random
// and then the opposite way, and they move a little toward whichever was quicker.
#include "tools/train/parameter_fit.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/resources.h"
#include "rules/setup.h"
#include "search/portfolio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RATE 0.05
#define GIVING_UP 3.5 // times a problem's usual nodes
#define UNSOLVED 0.4  // added to the logarithm of the nodes

enum { FIRST_NODES = 4000000, PROVER_MIB = 1024, AVERAGED_ROUNDS = 4 };

// A push changes a constant by `step` and by `part` of itself.
typedef struct {
    const char *name;
    size_t offset;
    double step, part, least, most;
} Tunable;

// clang-format off
#define TUNABLE(field, ...) {#field, offsetof(Parameters, field), __VA_ARGS__}
#define BOTH_SIDES(field, ...) \
    TUNABLE(defender.field, __VA_ARGS__), TUNABLE(attacker.field, __VA_ARGS__)
static const Tunable TUNABLES[] = {
    BOTH_SIDES(proof_steepness,            6,   0,    4,   120),
    BOTH_SIDES(disproof_steepness,         6,   0,    4,   120),
    BOTH_SIDES(initial_share,              1,  .4,    1,   250),
    BOTH_SIDES(share,                      1,  .4,    1,    64),
    BOTH_SIDES(share_cap,                  0,  .9,   10, 65000),
    BOTH_SIDES(ply_cost,                   4,   0,    0,   200),
    BOTH_SIDES(epsilon,                    0,  .5,    2,   900),
    BOTH_SIDES(least_step,                 0,  .7,    1,   250),
    BOTH_SIDES(discount,                  14,   0, -120,   200),
    TUNABLE(defender.forced_discount,     16,   0,    0,   250),
    TUNABLE(defender.ratio_discount,       2,   0,    0,    16),
    TUNABLE(defender.variation_discount,  10,   0,    0,   100),
    TUNABLE(other_mate.proof,              1,  .4,    1,   250),
    TUNABLE(other_mate.disproof,           1,  .4,    1,   250),
    TUNABLE(other_nomate.proof,            1,  .4,    1,   250),
    TUNABLE(other_nomate.disproof,         1,  .4,    1,   250),
    TUNABLE(history_disproof,              8,   0,    0,    60),
    TUNABLE(square_widening,               0,   1,   10,   1e7),
    TUNABLE(kind_widening,                 0,   1,   10,   1e7),
    TUNABLE(small_disproof,                0,  .4,    8,  1000),
    TUNABLE(small_checks,                  0,  .5,    1,    30),
    TUNABLE(floor,                         0,  .6,    0,  5000),
    TUNABLE(repeats.leaving,               0, .25,    8,    60),
    TUNABLE(repeats.head_start,           12,   0,    0,    90),
    // These bounds keep every weight between 1 and 255.
    TUNABLE(repeats.check,                 3,   0,   30,    90),
    TUNABLE(repeats.reply,                 3,   0,   30,    90),
    TUNABLE(weights.pawn_drop,             4,   0,   30,    80),
    TUNABLE(weights.drop,                  4,   0,   30,    80),
    TUNABLE(weights.pawn_capture,          4,   0,   30,    80),
    TUNABLE(weights.capture,               4,   0,   30,    80),
    TUNABLE(weights.move,                  4,   0,   30,    80),
    TUNABLE(weights.far_drop,              5,   0,   -8,    40),
    TUNABLE(weights.offered_drop,          4,   0,   -8,    40),
    TUNABLE(weights.exchange,              6,   0,   -8,    50),
    TUNABLE(weights.offered_move,          4,   0,   -8,    40),
    TUNABLE(weights.each_flight,           2,   0,    0,    10),
    TUNABLE(weights.no_flight,             4,   0,   -8,    14),
    TUNABLE(weights.block,                 8,   0,   30,   200),
    TUNABLE(weights.fleeing,               4,   0,   30,   100),
};
// clang-format on

typedef struct {
    double values[COUNT_OF(TUNABLES)];
} ParameterVector;

typedef struct {
    Position pos;
    double first, usual; // logarithms of its nodes; 0 until it has been solved
} Case;

typedef struct {
    Parameters start;
    Case *cases;
    size_t count;
    pthread_mutex_t lock; // over all below
    ParameterVector point;
    Random random;
    size_t next;
    double gains;
} Fitting;

static int tunable_value(const Tunable *tunable, const Parameters *parameters) {
    return *(const int *)((const char *)parameters + tunable->offset);
}

static Parameters parameters_at(const Fitting *fitting, const ParameterVector *point) {
    Parameters parameters = fitting->start;
    for (int i = 0; i < COUNT_OF(TUNABLES); i++)
        *(int *)((char *)&parameters + TUNABLES[i].offset) = (int)lround(point->values[i]);
    return parameters;
}

static ParameterVector point_of(const Parameters *parameters) {
    ParameterVector point;
    for (int i = 0; i < COUNT_OF(TUNABLES); i++)
        point.values[i] = tunable_value(&TUNABLES[i], parameters);
    return point;
}

static ParameterVector point_pushed(ParameterVector point, const int *directions, double strength) {
    for (int i = 0; i < COUNT_OF(TUNABLES); i++) {
        const Tunable *tunable = &TUNABLES[i];
        const double push = directions[i] * strength;
        const double value = point.values[i] * exp(tunable->part * push) + tunable->step * push;
        point.values[i] = fmin(fmax(value, tunable->least), tunable->most);
    }
    return point;
}

// The logarithm of the nodes taken.
static double cost_at(const Fitting *fitting, Prover *prover, const ParameterVector *point,
                      const Position *pos, double most_nodes) {
    const Parameters parameters = parameters_at(fitting, point);
    prover->searcher->parameter_sets = &parameters;
    prover_forget(prover);
    prover_begin(prover, &(Limits){.nodes = (uint64_t)most_nodes + 1});
    const Color attacker = position_default_attacker(pos);
    const Query query = query_of(pos, attacker, ANY_PLIES, COUNTING_STRICT);
    tt_enter(prover->table);
    const Result result =
        portfolio_run_schedule(prover, pos, attacker, query, &(Schedule){.count = 1});
    tt_leave(prover->table);
    prover->searcher->parameter_sets = PARAMETER_SETS;
    return log((double)prover_nodes(prover) + 1) + UNSOLVED * (result.verdict == VERDICT_UNKNOWN);
}

// Called with the lock held, which it gives up while it searches.
static void learn_from(Fitting *fitting, Prover *prover, Case *problem) {
    int directions[COUNT_OF(TUNABLES)];
    for (int i = 0; i < COUNT_OF(TUNABLES); i++)
        directions[i] = random_below(&fitting->random, 3) - 1;
    const Position pos =
        random_below(&fitting->random, 2) ? position_mirrored(&problem->pos) : problem->pos;
    const ParameterVector points[] = {point_pushed(fitting->point, directions, 1),
                                      point_pushed(fitting->point, directions, -1)};
    const double most_nodes =
        problem->first > 0 ? fmin(GIVING_UP * exp(problem->usual), FIRST_NODES) : FIRST_NODES;
    pthread_mutex_unlock(&fitting->lock);
    const double forward = cost_at(fitting, prover, &points[0], &pos, most_nodes);
    const double backward = cost_at(fitting, prover, &points[1], &pos, most_nodes);
    pthread_mutex_lock(&fitting->lock);
    const double mean = (forward + backward) / 2;
    if (problem->first == 0)
        problem->first = problem->usual = mean;
    problem->usual += (mean - problem->usual) / 4;
    fitting->gains += mean - problem->first;
    fitting->point = point_pushed(fitting->point, directions,
                                  RATE * fmin(fmax((backward - forward) / 2, -1), 1));
}

static void work_through_round(void *argument, int worker) {
    (void)worker;
    Fitting *fitting = argument;
    Prover *prover = prover_new(PROVER_MIB * MIB, 1);
    pthread_mutex_lock(&fitting->lock);
    while (prover && fitting->next < fitting->count)
        learn_from(fitting, prover, &fitting->cases[fitting->next++]);
    pthread_mutex_unlock(&fitting->lock);
    prover_free(prover);
}

static bool is_in_use(const Tunable *tunable, const Parameters *parameters) {
    return (parameters->weights.used || !strstr(tunable->name, "weights.")) &&
           (parameters->repeats.used || !strstr(tunable->name, "repeats."));
}

// What was not fitted stays as parameters.c has it.
static void write_changes(FILE *out, const Parameters *parameters) {
    for (const Tunable *tunable = TUNABLES; tunable < TUNABLES + COUNT_OF(TUNABLES); tunable++)
        if (is_in_use(tunable, parameters) &&
            tunable_value(tunable, parameters) !=
                tunable_value(tunable, &PARAMETER_SETS[SET_DEFAULT]))
            fprintf(out, ".%s = %d,\n", tunable->name, tunable_value(tunable, parameters));
}

// The mean of the points that the last rounds end at.
static ParameterVector run_rounds(Fitting *fitting, int rounds) {
    const int averaged = MIN(rounds, AVERAGED_ROUNDS);
    ParameterVector mean = {0};
    for (int round = 1; round <= rounds; round++) {
        fitting->next = 0;
        fitting->gains = 0;
        parallel_run(resources_threads(0), work_through_round, fitting);
        fprintf(stderr, "round %d: %.2f of the first round's nodes\n", round,
                exp(fitting->gains / (double)fitting->count));
        for (int i = 0; i < COUNT_OF(TUNABLES) && round > rounds - averaged; i++)
            mean.values[i] += fitting->point.values[i] / averaged;
    }
    return mean;
}

bool fit_parameters(int number, int rounds, const Position *problems, size_t count, FILE *out) {
    if (number < 0 || number >= SET_COUNT || rounds < 1 || count == 0)
        return false;
    Fitting fitting = {PARAMETER_SETS[number],    calloc(count, sizeof(Case)),       count,
                       PTHREAD_MUTEX_INITIALIZER, point_of(&PARAMETER_SETS[number]), .random = {1}};
    if (!fitting.cases)
        return false;
    for (size_t i = 0; i < count; i++)
        fitting.cases[i].pos = problems[i];
    const ParameterVector fitted = run_rounds(&fitting, rounds);
    const Parameters parameters = parameters_at(&fitting, &fitted);
    write_changes(out, &parameters);
    free(fitting.cases);
    return true;
}
