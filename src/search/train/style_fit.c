// Node counts are chaotic, so each problem is solved with the constants pushed one way at random
// and then the opposite way, and they move a little toward whichever was quicker.
#include "search/train/style_fit.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/resources.h"
#include "rules/setup.h"
#include "search/turns.h"

#include <math.h>
#include <stdlib.h>

#define RATE 0.1
#define GIVING_UP 3.5 // times a problem's usual nodes
#define UNSOLVED 0.4  // added to the logarithm of the nodes

enum { FIRST_NODES = 4000000, SOLVER_MIB = 1024, AVERAGED_ROUNDS = 4 };

typedef struct {
    Style style;
    Taste taste;
    Laps laps;
} Candidate;

// A push changes a constant by `step` and by `part` of itself.
typedef struct {
    size_t offset;
    double step, part, least, most;
} Knob;

// clang-format off
#define KNOB(field, ...) {offsetof(Candidate, field), __VA_ARGS__}
#define TURN_KNOBS(field, ...) \
    KNOB(style.turns[0].field, __VA_ARGS__), KNOB(style.turns[1].field, __VA_ARGS__)
static const Knob KNOBS[] = {
    TURN_KNOBS(proof_steepness,             6,   0,    4,   120),
    TURN_KNOBS(disproof_steepness,          6,   0,    4,   120),
    TURN_KNOBS(first_share,                 1,  .4,    1,   250),
    TURN_KNOBS(share,                       1,  .4,    1,    64),
    TURN_KNOBS(share_cap,                   0,  .9,   10, 65000),
    TURN_KNOBS(toll,                        4,   0,    0,   200),
    TURN_KNOBS(patience,                    0,  .5,    2,   900),
    TURN_KNOBS(least_patience,              0,  .7,    1,   250),
    TURN_KNOBS(discount,                   14,   0, -120,   200),
    KNOB(style.turns[0].forced_discount,   16,   0,    0,   250),
    KNOB(style.turns[0].promise_discount,   2,   0,    0,    16),
    KNOB(style.turns[0].variation_discount, 10,  0,    0,   100),
    KNOB(style.other_mate.proof,            1,  .4,    1,   250),
    KNOB(style.other_mate.disproof,         1,  .4,    1,   250),
    KNOB(style.other_nomate.proof,          1,  .4,    1,   250),
    KNOB(style.other_nomate.disproof,       1,  .4,    1,   250),
    KNOB(style.history_disproof,            8,   0,    0,    60),
    KNOB(style.square_widening,             0,   1,   10,   1e7),
    KNOB(style.kind_widening,               0,   1,   10,   1e7),
    KNOB(style.floor,                       0,  .6,    0,  5000),
    KNOB(laps.leaving,                      0, .25,    8,    60),
    KNOB(laps.head_start,                  12,   0,    0,    90),
    // These bounds keep every weight between 1 and 255.
    KNOB(laps.check,                        3,   0,   30,    90),
    KNOB(laps.reply,                        3,   0,   30,    90),
    KNOB(taste.pawn_drop,                   4,   0,   30,    80),
    KNOB(taste.drop,                        4,   0,   30,    80),
    KNOB(taste.pawn_capture,                4,   0,   30,    80),
    KNOB(taste.capture,                     4,   0,   30,    80),
    KNOB(taste.move,                        4,   0,   30,    80),
    KNOB(taste.far_drop,                    5,   0,   -8,    40),
    KNOB(taste.offered_drop,                4,   0,   -8,    40),
    KNOB(taste.exchange,                    6,   0,   -8,    50),
    KNOB(taste.offered_move,                4,   0,   -8,    40),
    KNOB(taste.each_flight,                 2,   0,    0,    10),
    KNOB(taste.no_flight,                   4,   0,   -8,    14),
    KNOB(taste.block,                       8,   0,   30,   200),
    KNOB(taste.fleeing,                     4,   0,   30,   100),
};
// clang-format on

typedef struct {
    double values[COUNT_OF(KNOBS)];
} Point;

typedef struct {
    Position pos;
    double first, usual; // logarithms of its nodes; 0 until it has been solved
} Case;

typedef struct {
    Style start;
    Case *cases;
    size_t count;
    pthread_mutex_t lock; // over all below
    Point point;
    Random random;
    size_t next;
    double gains;
} Fitting;

static Candidate candidate_at(const Fitting *fitting, const Point *point) {
    Candidate candidate = {.style = fitting->start};
    for (int i = 0; i < COUNT_OF(KNOBS); i++)
        *(int *)((char *)&candidate + KNOBS[i].offset) = (int)lround(point->values[i]);
    return candidate;
}

static Point point_of(const Style *style) {
    const Candidate candidate = {*style, style->taste ? *style->taste : (Taste){0},
                                 style->laps ? *style->laps : (Laps){0}};
    Point point;
    for (int i = 0; i < COUNT_OF(KNOBS); i++)
        point.values[i] = *(const int *)((const char *)&candidate + KNOBS[i].offset);
    return point;
}

static Point point_pushed(Point point, const int *directions, double strength) {
    for (int i = 0; i < COUNT_OF(KNOBS); i++) {
        const Knob *knob = &KNOBS[i];
        const double push = directions[i] * strength;
        const double value = point.values[i] * exp(knob->part * push) + knob->step * push;
        point.values[i] = fmin(fmax(value, knob->least), knob->most);
    }
    return point;
}

// The logarithm of the nodes taken.
static double cost_at(const Fitting *fitting, Solver *solver, const Point *point,
                      const Position *pos, double most_nodes) {
    Candidate candidate = candidate_at(fitting, point);
    candidate.style.taste = candidate.style.taste ? &candidate.taste : NULL;
    candidate.style.laps = candidate.style.laps ? &candidate.laps : NULL;
    solver->searcher->styles = &candidate.style;
    solver_forget(solver);
    solver_begin(solver, &(Limits){.nodes = (uint64_t)most_nodes + 1});
    const Color attacker = position_default_attacker(pos);
    const Claim claim = claim_of(pos, attacker, ANY_PLIES, SCOPE_STRICT);
    table_enter(solver->table);
    const Fact fact = settle_by_rota(solver, pos, attacker, claim, &(Rota){.count = 1});
    table_leave(solver->table);
    solver->searcher->styles = STYLES;
    return log((double)job_nodes(solver) + 1) + UNSOLVED * (fact.verdict == VERDICT_UNKNOWN);
}

// Called with the lock held, which it gives up while it searches.
static void learn_from(Fitting *fitting, Solver *solver, Case *problem) {
    int directions[COUNT_OF(KNOBS)];
    for (int i = 0; i < COUNT_OF(KNOBS); i++)
        directions[i] = random_below(&fitting->random, 3) - 1;
    const Position pos =
        random_below(&fitting->random, 2) ? position_mirrored(&problem->pos) : problem->pos;
    const Point points[] = {point_pushed(fitting->point, directions, 1),
                            point_pushed(fitting->point, directions, -1)};
    const double most_nodes =
        problem->first > 0 ? fmin(GIVING_UP * exp(problem->usual), FIRST_NODES) : FIRST_NODES;
    pthread_mutex_unlock(&fitting->lock);
    const double forward = cost_at(fitting, solver, &points[0], &pos, most_nodes);
    const double backward = cost_at(fitting, solver, &points[1], &pos, most_nodes);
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
    Solver *solver = solver_new(SOLVER_MIB * MIB, 1);
    pthread_mutex_lock(&fitting->lock);
    while (solver && fitting->next < fitting->count)
        learn_from(fitting, solver, &fitting->cases[fitting->next++]);
    pthread_mutex_unlock(&fitting->lock);
    solver_free(solver);
}

static void write_numbers(FILE *out, const void *numbers, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(int); i++)
        fprintf(out, "%s%d", i == 0 ? "{" : ", ", ((const int *)numbers)[i]);
    fputc('}', out);
}

static void write_part(FILE *out, const char *declaration, const void *part, size_t bytes) {
    fprintf(out, "static const %s = ", declaration);
    write_numbers(out, part, bytes);
    fputs(";\n", out);
}

static void write_candidate(FILE *out, const Candidate *candidate) {
    const Style *style = &candidate->style;
    if (style->taste)
        write_part(out, "Taste TASTE", &candidate->taste, sizeof(Taste));
    if (style->laps)
        write_part(out, "Laps LAPS", &candidate->laps, sizeof(Laps));
    fputs("{{", out);
    write_numbers(out, &style->turns[0], sizeof(Counting));
    fputs(",\n  ", out);
    write_numbers(out, &style->turns[1], sizeof(Counting));
    fprintf(out, "},\n %s, %s, {%d, %d}, {%d, %d}, %d, %d, %d, %d},\n",
            style->taste ? "&TASTE" : "NULL", style->laps ? "&LAPS" : "NULL",
            style->other_mate.proof, style->other_mate.disproof, style->other_nomate.proof,
            style->other_nomate.disproof, style->history_disproof, style->square_widening,
            style->kind_widening, style->floor);
}

// The mean of the points that the last rounds end at.
static Point run_rounds(Fitting *fitting, int rounds) {
    const int averaged = MIN(rounds, AVERAGED_ROUNDS);
    Point mean = {0};
    for (int round = 1; round <= rounds; round++) {
        fitting->next = 0;
        fitting->gains = 0;
        parallel_run(resources_threads(0), work_through_round, fitting);
        fprintf(stderr, "round %d: %.2f of the first round's nodes\n", round,
                exp(fitting->gains / (double)fitting->count));
        for (int i = 0; i < COUNT_OF(KNOBS) && round > rounds - averaged; i++)
            mean.values[i] += fitting->point.values[i] / averaged;
    }
    return mean;
}

bool fit_style(int number, int rounds, const Position *problems, size_t count, FILE *out) {
    if (number < 0 || number >= COUNT_OF(STYLES) || rounds < 1 || count == 0)
        return false;
    Fitting fitting = {STYLES[number],
                       calloc(count, sizeof(Case)),
                       count,
                       PTHREAD_MUTEX_INITIALIZER,
                       point_of(&STYLES[number]),
                       .random = {1}};
    if (!fitting.cases)
        return false;
    for (size_t i = 0; i < count; i++)
        fitting.cases[i].pos = problems[i];
    const Point fitted = run_rounds(&fitting, rounds);
    const Candidate candidate = candidate_at(&fitting, &fitted);
    write_candidate(out, &candidate);
    free(fitting.cases);
    return true;
}
