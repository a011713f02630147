#include "cards/golf.h"
#include "cards/oichokabu.h"
#include "support/support.h"

#include <stdio.h>

static bool brute_force_wins(const Golf *golf) {
    bool wins = golf_cards_left(golf) == 0;
    for (int move = 0; move <= TURN_STOCK && !wins; move++)
        if (golf_allows(golf, move)) {
            const Golf next = golf_after(*golf, move);
            wins = brute_force_wins(&next);
        }
    return wins;
}

static bool solves_and_replays(Golf golf) {
    GolfSolution solution;
    if (golf_solve(&golf, &solution) != GOLF_WINNABLE)
        return false;
    for (int i = 0; i < solution.length; i++) {
        ck_assert(golf_allows(&golf, solution.moves[i]));
        golf = golf_after(golf, solution.moves[i]);
    }
    ck_assert_int_eq(golf_cards_left(&golf), 0);
    return true;
}

START_TEST(a_deal_has_every_card_once) {
    const Golf golf = golf_deal(7, true);
    uint64_t seen = UINT64_C(1) << golf.top;
    for (int i = 0; i < COLUMNS * DEPTH; i++)
        seen |= UINT64_C(1) << golf.columns[i / DEPTH][i % DEPTH];
    for (int i = 0; i < golf.stock_count; i++)
        seen |= UINT64_C(1) << golf.stock[i];
    ck_assert_uint_eq(seen, (UINT64_C(1) << DECK) - 1);
}
END_TEST

START_TEST(only_neighbours_go_on_the_pile) {
    // Ace, king, queen, two and jack of assorted suits, on a king.
    Golf golf = {.columns = {{0}, {25}, {37}, {40}, {10}}, .heights = {1, 1, 1, 1, 1}, .top = 12};
    for (int wraps = 0; wraps < 2; wraps++) {
        golf.wraps = wraps;
        for (int move = 0; move <= TURN_STOCK; move++)
            ck_assert_int_eq(golf_allows(&golf, move), move == 2 || (move == 0 && wraps));
    }
}
END_TEST

START_TEST(solutions_replay_to_a_win) {
    int wins = 0;
    for (int seed = 0; seed < 40; seed++)
        wins += solves_and_replays(golf_deal(seed, seed % 2));
    ck_assert_int_gt(wins, 20);
    ck_assert_int_lt(wins, 40);
}
END_TEST

START_TEST(the_solver_agrees_with_brute_force) {
    Random random = {1};
    int wins = 0;
    for (int seed = 0; seed < 1000; seed++) {
        Golf golf = golf_deal(seed, seed % 2);
        for (int column = 0; column < COLUMNS; column++)
            golf.heights[column] = column < 3 ? 0 : (uint8_t)random_below(&random, 4);
        golf.stock_count = (uint8_t)random_below(&random, STOCK + 1);
        const bool won = solves_and_replays(golf);
        ck_assert_msg(won == brute_force_wins(&golf), "deal %d", seed);
        wins += won;
    }
    ck_assert_int_gt(wins, 200);
    ck_assert_int_lt(wins, 800);
}
END_TEST

START_TEST(the_computer_follows_its_record_except_on_a_whim) {
    const OutcomeTable table = {.wins = {[1] = 1, [2] = 1, [3] = 2},
                                .losses = {[1] = 2, [2] = 1, [4] = 1}};
    const bool takes[] = {true, true, false, false, true};
    for (int card = 0; card < COUNT_OF(takes); card++)
        for (int whim = 0; whim < 2; whim++) {
            const Deal deal = {.player = {8, 7}, .computer = {card, 9}, .whim = whim};
            const DealOutcome outcome = deal_play(&deal, true, &table);
            ck_assert_int_eq(outcome.player_total, 5);
            ck_assert_int_eq(outcome.computer_total, takes[card] != whim ? (card + 9) % 10 : card);
        }
}
END_TEST

START_TEST(whims_come_as_often_as_asked) {
    Random random = {1};
    int some = 0;
    int none = 0;
    for (int i = 0; i < 20000; i++) {
        some += deal_next(&random, 20).whim;
        none += deal_next(&random, 0).whim;
    }
    ck_assert(some > 900 && some < 1100 && none == 0);
}
END_TEST

START_TEST(a_draw_is_a_win_unless_cautious_and_counts_do_not_wrap) {
    OutcomeTable table = {.wins = {[4] = UINT64_MAX - 1}};
    const DealOutcome draw = {.player_total = 4, .computer_total = 4};
    table_learn(&table, draw, false);
    ck_assert(table.wins[4] == UINT64_MAX && table.losses[4] == 0);
    table_learn(&table, draw, true);
    table_learn(&table, draw, false);
    table_add(&table, &table);
    ck_assert(table.wins[4] == UINT64_MAX && table.losses[4] == 2);
    ck_assert_uint_eq(table_rounds(&table), UINT64_MAX);
}
END_TEST

// In 5,000 sittings of ten rounds, each begun with this table, and learning as it goes.
static uint64_t rounds_won(const OutcomeTable *start) {
    Random random = {2};
    uint64_t won = 0;
    for (int run = 0; run < 5000; run++) {
        OutcomeTable table = *start;
        won += table_train(&table, &(OutcomeTable){0}, &random, 10, 20, false).won;
    }
    return won;
}

START_TEST(a_trained_learner_beats_a_blank_one_on_the_same_deals) {
    OutcomeTable trained = {0};
    table_train(&trained, &(OutcomeTable){0}, &(Random){1}, 10000, 20, false);
    const uint64_t with = rounds_won(&trained);
    const uint64_t without = rounds_won(&(OutcomeTable){0});
    printf("# of 50000 rounds, trained won %ju, blank %ju\n", (uintmax_t)with, (uintmax_t)without);
    fflush(stdout);
    ck_assert_uint_gt(with, without + 2000); // chance alone moves a count by about 110
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("cards", a_deal_has_every_card_once, only_neighbours_go_on_the_pile,
                    solutions_replay_to_a_win, the_solver_agrees_with_brute_force,
                    the_computer_follows_its_record_except_on_a_whim, whims_come_as_often_as_asked,
                    a_draw_is_a_win_unless_cautious_and_counts_do_not_wrap,
                    a_trained_learner_beats_a_blank_one_on_the_same_deals);
}
