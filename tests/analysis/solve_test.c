// What a solution says about its line, against a naive search, on composed-looking positions.
#include "analysis/solve/solve.h"

#include "analysis/variation.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/naive.h"
#include "support/support.h"

#include <string.h>

enum { MEMORY = 8 << 20, DEPTH = 7, NAIVE_EFFORT = 20000, SAMPLES = 60, MUTATIONS = 40 };

static Solution solution;

static const Solution *solve(Solver *solver, const Sample *sample, SolveRequest request,
                             uint64_t nodes) {
    solver_forget(solver);
    solver_begin(solver, &(Limits){.nodes = nodes});
    solve_problem(solver, &sample->pos, sample->attacker, &request, &solution);
    return &solution;
}

static void expect(bool holds, const char *what, const Sample *sample) {
    if (!holds)
        ck_abort_msg("%s in %s: %s", what, sample->pos.rules->game.name,
                     sfen_of(&sample->pos, 1).text);
}

// Does some line of best play, of exactly `plies`, use up the hand? One that is too hard for the
// naive search counts as none.
static bool has_clean_line(const Sample *sample, int plies) {
    if (plies == 0)
        return sample->pos.hand[sample->attacker] == 0;
    Move moves[MAX_MOVES];
    for (int i = problem_moves(&sample->pos, sample->attacker, moves); i-- > 0;) {
        const Sample after = sample_after(sample, moves[i]);
        if (naive_length(&after, LENGTH_BOOK, plies - 1, NAIVE_EFFORT) == plies - 1 &&
            has_clean_line(&after, plies - 1))
            return true;
    }
    return false;
}

static Sample composed(Sample sample) {
    Position *pos = &sample.pos;
    if (pos->king[sample.attacker] != NO_SQUARE)
        position_put(pos, pos->king[sample.attacker], NO_PIECE);
    position_refresh(pos);
    pos->hand[opponent(sample.attacker)] += position_unused(pos);
    return sample;
}

static bool is_short_mate(Solver *solver, const Sample *sample) {
    solve(solver, sample, (SolveRequest){.goal = {.has_max_plies = true, .max_plies = DEPTH}},
          2000);
    return solution.verdict == VERDICT_MATE && solution.longest >= 2;
}

// Walks by small changes toward mates that use up the hand, and stops at a 変長.
static Sample next_problem(Solver *solver, GameId game, Random *random) {
    Sample best;
    do
        best = composed(sample_random(game, random));
    while (!is_short_mate(solver, &best));
    for (int i = 0, spare = hand_total(solution.spare); i < MUTATIONS; i++) {
        const Sample changed = composed(sample_mutated(&best, random));
        if (!is_short_mate(solver, &changed) || hand_total(solution.spare) > spare)
            continue;
        best = changed;
        spare = hand_total(solution.spare);
        if (solution.plies < solution.longest)
            break;
    }
    return best;
}

static void expect_true_variation(const Sample *sample) {
    static Solution longest;
    longest.plies = longest.longest = solution.longest;
    longest.spare = solution.variation_spare;
    memcpy(longest.line, solution.variation, sizeof longest.line);
    expect(line_holds(sample, LENGTH_BOOK, &longest), "a false variation", sample);
}

START_TEST(a_line_said_to_leave_a_piece_does_and_so_does_every_longest_one) {
    Random random = {(uint64_t)_i + 1};
    Solver *solver = solver_new(MEMORY, 1);
    int with_piece = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Sample sample = next_problem(solver, (GameId)_i, &random);
        solve(solver, &sample, (SolveRequest){0}, 0);
        expect(line_holds(&sample, LENGTH_BOOK, &solution), "a bad line", &sample);
        if (solution.plies < solution.longest) {
            expect(!solution.spare && solution.variation_spare, "a needless 変長", &sample);
            expect(solution.longest - solution.plies <= USUAL_EXCESS, "too long a 変長", &sample);
            expect_true_variation(&sample);
        } else if (!solution.spare) {
            continue;
        }
        with_piece++;
        expect(!has_clean_line(&sample, solution.longest), "a clean line was missed", &sample);
    }
    // On one row, mates that leave a piece are too rare to be met.
    ck_assert(with_piece > 0 || _i == GAME_ONEROW);
    solver_free(solver);
}
END_TEST

START_TEST(the_length_agrees_with_a_bound_on_the_plies) {
    Random random = {(uint64_t)_i + 101};
    Solver *solver = solver_new(MEMORY, 1);
    for (int i = 0; i < SAMPLES / 2; i++) {
        const Sample sample = next_problem(solver, (GameId)_i, &random);
        const int length = solve(solver, &sample, (SolveRequest){.classical = i % 2}, 0)->longest;
        expect(solution.shortest, "an unproved short mate", &sample);
        expect(line_holds(&sample, LENGTH_BOOK, &solution), "a bad line", &sample);
        if (solution.plies < length)
            expect_true_variation(&sample);
        SolveRequest bounded = {.goal = {.has_max_plies = true, .max_plies = length}};
        expect(solve(solver, &sample, bounded, 0)->longest == length, "no mate in time", &sample);
        bounded.goal.max_plies--;
        expect(solve(solver, &sample, bounded, 0)->verdict == VERDICT_NOMATE, "a quicker mate",
               &sample);
    }
    solver_free(solver);
}
END_TEST

// The first line of this one takes a defence that is not the longest.
START_TEST(more_effort_is_never_worse_and_the_defender_never_gives_in) {
    const Sample sample = {position_of(GAME_56SHOGI, "4k/5/5/P3s/2sP1/K4 w 2R2G2b 1"), GOTE};
    Solver *solver = solver_new(MEMORY, 1);
    const SolveRequest proving = {.goal.shortest = true};
    const int length = solve(solver, &sample, proving, 0)->longest;
    int best = ANY_PLIES;
    for (uint64_t nodes = 50; best > length; nodes += nodes / 8) {
        const int usual = solve(solver, &sample, (SolveRequest){0}, nodes)->longest;
        if (solve(solver, &sample, proving, nodes)->verdict != VERDICT_MATE)
            continue;
        ck_assert_int_le(solution.longest, MIN(usual, best));
        ck_assert_int_eq(solution.plies, solution.longest);
        ck_assert_int_ge(solution.plies, length);
        best = solution.longest;
    }
    solver_free(solver);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = SUITE_OF("solve", more_effort_is_never_worse_and_the_defender_never_gives_in);
    TCase *games = tcase_create("games");
    tcase_add_loop_test(games, a_line_said_to_leave_a_piece_does_and_so_does_every_longest_one, 0,
                        GAME_COUNT);
    tcase_add_loop_test(games, the_length_agrees_with_a_bound_on_the_plies, 0, GAME_COUNT);
    suite_add_tcase(suite, games);
    return suite;
}
