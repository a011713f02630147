#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/certify.h"
#include "search/length/best_line.h"
#include "search/prover.h"
#include "support/support.h"

#include <string.h>

enum { TINY = 32 << 10, ROOMY = 8 << 20, DEPTH = 7, NAIVE_EFFORT = 3000 };

static Solution solution;

static const Solution *solve(Solver *solver, const Sample *sample, Goal goal) {
    solver_begin(solver, &(Limits){0});
    solver_solve(solver, &sample->pos, sample->attacker, &goal, &solution);
    return &solution;
}

static void expect(bool holds, const char *what, const Sample *sample) {
    if (!holds)
        ck_abort_msg("%s in %s: %s", what, sample->pos.rules->game.name,
                     sfen_of(&sample->pos, 1).text);
}

static void expect_length(Solver *solver, const Sample *sample, LengthRule rule, int length) {
    solve(solver, sample, (Goal){rule, .shortest = true});
    expect(solution.verdict == VERDICT_MATE && solution.shortest, "no proved mate", sample);
    expect(solution.longest == length, "a wrong length", sample);
    expect(rule == LENGTH_BOOK || solution.plies == length, "a short line", sample);
    expect(line_holds(sample, rule, &solution), "a bad line", sample);
}

static void expect_none_within(Solver *solver, const Sample *sample, LengthRule rule, int plies) {
    solve(solver, sample, (Goal){rule, .has_max_plies = true, .max_plies = plies});
    expect(solution.verdict == VERDICT_NOMATE, "a mate that is too quick", sample);
}

// Walks from mate to mate by small changes, keeping those that are longer or turn on a block.
static Sample next_mate(GameId game, Random *random, LengthRule rule, int *length) {
    Sample best;
    do {
        best = sample_random(game, random);
        *length = naive_length(&best, rule, 3, NAIVE_EFFORT);
    } while (*length < 0);
    for (int step = 0; step < 6; step++) {
        const Sample changed = sample_mutated(&best, random);
        const int changed_length = naive_length(&changed, rule, DEPTH, NAIVE_EFFORT / 3);
        if (changed_length >= *length) {
            best = changed;
            *length = changed_length;
        }
    }
    return best;
}

static void compare_lengths(LengthRule rule, size_t memory, int threads, uint64_t seed) {
    Random random = {seed};
    Solver *solver = solver_new(memory, threads);
    int longest = 0;
    for (int i = 0; i < 20 * GAME_COUNT; i++) {
        int length = 0;
        const Sample sample = next_mate((GameId)(i % GAME_COUNT), &random, rule, &length);
        const Sample mirrored = sample_mirrored(&sample);
        const Sample swapped = sample_swapped(&sample);
        if (length > 0)
            expect_none_within(solver, &mirrored, rule, length - 1);
        expect_length(solver, &sample, rule, length);
        expect_length(solver, &mirrored, rule, length);
        expect_length(solver, &swapped, rule, length);
        solver_forget(solver);
        solve(solver, &sample, (Goal){rule, .has_max_plies = true, .max_plies = length});
        expect(solution.verdict == VERDICT_MATE && solution.longest == length, "no mate in time",
               &sample);
        longest = MAX(longest, length);
    }
    ck_assert_int_eq(longest, DEPTH);
    solver_free(solver);
}

START_TEST(strict_lengths_equal_the_naive_ones) {
    compare_lengths(LENGTH_STRICT, ROOMY, 1, 1);
    compare_lengths(LENGTH_STRICT, TINY, 3, 2);
}
END_TEST

START_TEST(book_lengths_equal_the_naive_ones) {
    compare_lengths(LENGTH_BOOK, ROOMY, 3, 3);
    compare_lengths(LENGTH_BOOK, TINY, 1, 4);
}
END_TEST

// Among random mates few have a block that matters, so these are sought out.
START_TEST(book_lengths_hold_where_blocks_are_futile) {
    Random random = {5};
    Solver *solver = solver_new(ROOMY, 1);
    Sample sample = sample_random(GAME_SHOGI, &random);
    for (int found = 0; found < 150;) {
        const Sample next = found % 10 == 0 ? sample_random((GameId)(found / 10 % 4), &random)
                                            : sample_mutated(&sample, &random);
        const int book = naive_length(&next, LENGTH_BOOK, found % 10 == 0 ? 1 : 5, NAIVE_EFFORT);
        if (book < 0 || naive_length(&next, LENGTH_STRICT, book, NAIVE_EFFORT) != NAIVE_NO_MATE)
            continue;
        sample = next;
        found++;
        expect_length(solver, &sample, LENGTH_BOOK, book);
        expect_none_within(solver, &sample, LENGTH_STRICT, book);
    }
    solver_free(solver);
}
END_TEST

// Where checks can come round again, a no-mate that leaned on one path may be wrong on another. So
// one table serves every position along a random line. Counts the no-mates and the mates.
static void follow_endless_line(Solver *solver, Sample sample, Random *random, int counts[2]) {
    for (int ply = 0; ply < 6; ply++) {
        bool endless = false;
        const int length = exhaustive_length(&sample, 400, &endless);
        if (!endless)
            return;
        counts[length >= 0]++;
        if (length >= 0)
            expect_length(solver, &sample, LENGTH_STRICT, length);
        else
            expect(solve(solver, &sample, (Goal){0})->verdict == VERDICT_NOMATE && !solution.within,
                   "a false mate", &sample);
        Move moves[MAX_MOVES];
        const int count = sample.pos.turn == sample.attacker ? legal_checks(&sample.pos, moves)
                                                             : legal_moves(&sample.pos, moves);
        sample = sample_after(&sample, moves[random_below(random, count)]);
    }
}

START_TEST(verdicts_with_endless_checks_equal_the_exhaustive_ones) {
    Random random = {6};
    Solver *solvers[] = {solver_new(ROOMY, 1), solver_new(TINY, 1), solver_new(TINY, 2)};
    int counts[2] = {0};
    for (int i = 0; counts[0] < 300 || counts[1] < 300; i++) {
        Sample found = sample_random((GameId)(1 + i % (GAME_COUNT - 1)), &random);
        // Mates beside endless checks are rare, but come in families.
        for (int step = 0, steps = 1; step < steps; step++) {
            const Sample sample = sample_mutated(&found, &random);
            const int mates = counts[1];
            follow_endless_line(solvers[i % COUNT_OF(solvers)], sample, &random, counts);
            if (counts[1] > mates) {
                found = sample;
                steps = 100;
            }
        }
    }
    for (int i = 0; i < COUNT_OF(solvers); i++)
        solver_free(solvers[i]);
}
END_TEST

// The first line of this one has 11 plies, against a defence that is not the longest.
START_TEST(a_limit_never_leaves_a_length_that_is_too_short) {
    const Position pos = position_of(GAME_56SHOGI, "4k/5/5/P3s/2sP1/K4 w 2R2G2b 1");
    Solver *solver = solver_new(ROOMY, 1);
    for (uint64_t nodes = 100; nodes < 3000; nodes += 100) {
        solver_forget(solver);
        solver_begin(solver, &(Limits){.nodes = nodes});
        solver_solve(solver, &pos, GOTE, &(Goal){.length = LENGTH_STRICT}, &solution);
        ck_assert(solution.verdict == VERDICT_UNKNOWN || solution.longest >= 15);
    }
    solver_free(solver);
}
END_TEST

// Work left unfinished under one bound must not be taken up under another.
START_TEST(questions_that_are_broken_off_do_not_spoil_later_ones) {
    Random random = {10};
    Solver *solver = solver_new(TINY, 1);
    for (int found = 0; found < 60;) {
        Sample sample = sample_random((GameId)(found % 4), &random);
        sample.pos.hand[opponent(sample.attacker)] += sample.pos.hand[sample.attacker];
        sample.pos.hand[sample.attacker] = 0;
        const Goal goal = {.length = LENGTH_STRICT};
        solver_begin(solver, &(Limits){.nodes = 2000});
        solver_solve(solver, &sample.pos, sample.attacker, &goal, &solution);
        if (!solution.shortest || solution.plies < 7)
            continue;
        found++;
        solver_forget(solver);
        solver_begin(solver, &(Limits){0});
        for (int i = 0; i < 200; i++) {
            const Question question = {random_below(&random, 2 * solution.plies), LENGTH_STRICT,
                                       .effort = 1 + random_below(&random, 8)};
            const Answer answer = solver_ask(solver, &sample.pos, sample.attacker, question);
            const Verdict right = question.within >= solution.plies ? VERDICT_MATE : VERDICT_NOMATE;
            expect(answer.verdict == VERDICT_UNKNOWN || answer.verdict == right, "a wrong verdict",
                   &sample);
            expect(answer.verdict != VERDICT_MATE || answer.plies <= question.within,
                   "a mate past the bound", &sample);
        }
    }
    solver_free(solver);
}
END_TEST

// The parameter sets leave their open numbers in one table, and may break off anywhere.
static Verdict settle_with_mixed_parameters(Prover *prover, const Sample *sample, Random *random) {
    Query query = query_of(&sample->pos, sample->attacker, ANY_PLIES, COUNTING_STRICT);
    Result result = {0};
    tt_enter(prover->table);
    while (result.verdict == VERDICT_UNKNOWN && prover->stop == STOP_NONE) {
        query.parameter_set = (uint8_t)random_below(random, SET_COUNT);
        prover->searcher->floor_scale = (uint32_t)random_below(random, 2) * 400;
        result = prover_settle(prover, &sample->pos, sample->attacker, &query,
                               1 + random_below(random, 200));
    }
    tt_leave(prover->table);
    prover->searcher->floor_scale = 0;
    return result.verdict;
}

START_TEST(the_parameters_never_change_a_verdict) {
    Random random = {11};
    Solver *solver = solver_new(ROOMY, 1);
    Prover *prover = prover_new(ROOMY, 1);
    int counts[VERDICT_NOMATE + 1] = {0};
    for (int i = 0; counts[VERDICT_MATE] < 20 || counts[VERDICT_NOMATE] < 20; i++) {
        const Sample sample = sample_random((GameId)(i % 4), &random);
        solver_forget(solver);
        solver_begin(solver, &(Limits){0});
        const Question question = {ANY_PLIES, .effort = 6000, .doubted = i / 4 % 2};
        const Verdict verdict = solver_ask(solver, &sample.pos, sample.attacker, question).verdict;
        if (verdict == VERDICT_UNKNOWN || solver_progress(solver).nodes < 300)
            continue;
        prover_forget(prover);
        prover_begin(prover, &(Limits){.nodes = 50000});
        const Verdict mixed = settle_with_mixed_parameters(prover, &sample, &random);
        expect(mixed == verdict || mixed == VERDICT_UNKNOWN, "two verdicts", &sample);
        static const uint8_t NONE_REPEATED[1 << REPEATED_MOVE_BITS];
        expect(memcmp(prover->searcher->heuristics.repeated.counts, NONE_REPEATED,
                      sizeof NONE_REPEATED) == 0,
               "a move that is still counted as on the path", &sample);
        counts[mixed]++;
    }
    ck_assert_int_le(counts[VERDICT_UNKNOWN], 2);
    prover_free(prover);
    solver_free(solver);
}
END_TEST

// Long enough for the other threads to join in, and for the table to overflow.
START_TEST(hard_verdicts_pass_the_verifier) {
    Random random = {7};
    Solver *solver = solver_new(4 * TINY, 3);
    for (int hard = 0, i = 0; hard < 20; i++) {
        const Sample sample = sample_random((GameId)(i % 4), &random);
        const Goal goal = {.length = LENGTH_ANY};
        solver_begin(solver, &(Limits){.nodes = 10000});
        solver_solve(solver, &sample.pos, sample.attacker, &goal, &solution);
        if (solution.verdict == VERDICT_UNKNOWN || solver_progress(solver).nodes < 2000)
            continue;
        hard++;
        Error error;
        solver_begin(solver, &(Limits){0});
        expect(certify(solver, &sample, &goal, &solution, NULL, &error), error.message, &sample);
    }
    solver_free(solver);
}
END_TEST

START_TEST(one_thread_gives_the_same_answer_twice) {
    static Solution first;
    Random random = {8};
    Solver *used = solver_new(ROOMY, 1);
    for (int i = 0; i < 15 * GAME_COUNT; i++) {
        const Sample sample = sample_random((GameId)(i % GAME_COUNT), &random);
        const Goal goal = {.length = (LengthRule)(i % 3)};
        Solver *fresh = solver_new(ROOMY, 1);
        solver_forget(used);
        solver_begin(fresh, &(Limits){.nodes = 5000});
        solver_begin(used, &(Limits){.nodes = 5000});
        solver_solve(fresh, &sample.pos, sample.attacker, &goal, &first);
        solver_solve(used, &sample.pos, sample.attacker, &goal, &solution);
        expect(first.verdict == solution.verdict && first.plies == solution.plies &&
                   memcmp(first.line, solution.line, first.plies * sizeof(Move)) == 0 &&
                   solver_progress(fresh).nodes == solver_progress(used).nodes,
               "two answers", &sample);
        solver_free(fresh);
    }
    solver_free(used);
}
END_TEST

START_TEST(a_proved_line_does_not_depend_on_colour_memory_or_threads) {
    static Solution first;
    Random random = {9};
    Solver *plain = solver_new(ROOMY, 1);
    Solver *other = solver_new(TINY, 2);
    for (int i = 0; i < 15 * GAME_COUNT; i++) {
        int length = 0;
        const Sample sample = next_mate((GameId)(i % GAME_COUNT), &random, LENGTH_BOOK, &length);
        const Sample swapped = sample_swapped(&sample);
        first = *solve(plain, &sample, (Goal){.shortest = true});
        solve(other, &swapped, (Goal){.shortest = true});
        expect(first.plies == solution.plies, "two lengths", &sample);
        for (int ply = 0; ply < first.plies; ply++)
            expect(move_colors_swapped(sample.pos.rules, first.line[ply]) == solution.line[ply],
                   "two lines", &sample);
    }
    solver_free(plain);
    solver_free(other);
}
END_TEST

// Random mates have duals everywhere, and in a composed one a search decides among them.
START_TEST(a_composed_line_is_the_same_in_the_mirror_of_the_other_colour) {
    static Solution first;
    Random random = {10};
    Solver *plain = solver_new(ROOMY, 1);
    Solver *other = solver_new(ROOMY / 4, 2);
    for (int found = 0; found < 20;) {
        const Sample sample = sample_random(GAME_SHOGI, &random);
        if (!looks_composed(&sample.pos, sample.attacker))
            continue;
        solver_forget(plain);
        solver_begin(plain, &(Limits){.nodes = 4000});
        solver_solve(plain, &sample.pos, sample.attacker, &(Goal){0}, &first);
        if (solver_stop_reason(plain) != STOP_NONE || !first.shortest || first.longest < 7 ||
            first.longest > 11)
            continue;
        found++;
        const Sample swapped = sample_swapped(&sample);
        const Sample turned = sample_mirrored(&swapped);
        solve(other, &turned, (Goal){0});
        expect(first.plies == solution.plies, "two lengths", &sample);
        const Orientation both = {.turned = true, .mirrored = true};
        for (int ply = 0; ply < first.plies; ply++)
            expect(move_oriented(both, sample.pos.rules, first.line[ply]) == solution.line[ply],
                   "two lines", &sample);
    }
    solver_free(plain);
    solver_free(other);
}
END_TEST

START_TEST(a_small_effort_is_kept_after_other_threads_have_searched) {
    const Position pos = position_of(GAME_SHOGI, "4k4/9/9/9/9/9/9/9/9 b RB2Srb4g2s4n4l18p 1");
    Solver *solver = solver_new(ROOMY, 2);
    solver_begin(solver, &(Limits){0});
    solver_ask(solver, &pos, SENTE, (Question){ANY_PLIES, .effort = 30000});
    const uint64_t before = solver_progress(solver).nodes;
    for (int plies = 21; plies < 41; plies += 2)
        solver_ask(solver, &pos, SENTE, (Question){plies, .effort = 4});
    ck_assert_uint_le(solver_progress(solver).nodes - before, 40);
    solver_free(solver);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("solver", strict_lengths_equal_the_naive_ones,
                    book_lengths_equal_the_naive_ones, book_lengths_hold_where_blocks_are_futile,
                    verdicts_with_endless_checks_equal_the_exhaustive_ones,
                    a_limit_never_leaves_a_length_that_is_too_short,
                    questions_that_are_broken_off_do_not_spoil_later_ones,
                    the_parameters_never_change_a_verdict, hard_verdicts_pass_the_verifier,
                    one_thread_gives_the_same_answer_twice,
                    a_proved_line_does_not_depend_on_colour_memory_or_threads,
                    a_composed_line_is_the_same_in_the_mirror_of_the_other_colour,
                    a_small_effort_is_kept_after_other_threads_have_searched);
}
