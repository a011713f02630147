#include "play/history.h"
#include "play/onerow.h"
#include "play/score.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

static int value_of(const OnerowTable *table, const Position *pos) {
    int score = 0;
    ck_assert(onerow_probe(table, pos, &score));
    return score;
}

static void check_census(const OnerowTable *table) {
    // These moves give the start with gote to move. So every reachable position is reachable with
    // colours swapped too, and the census counts exactly half.
    static const char *const LOST_TEMPO[] = {"10a11a", "1a2a", "11a9a", "2a1a", "9a10a"};
    const Position start = position_start(rules_of(GAME_ONEROW));
    const Position swapped = position_colors_swapped(&start);
    Position pos = start;
    for (int i = 0; i < COUNT_OF(LOST_TEMPO); i++)
        position_play(&pos, move_of(&pos, LOST_TEMPO[i]));
    ck_assert(position_equal(&pos, &swapped));

    const OnerowCensus census = onerow_census(table);
    ck_assert_int_eq(2 * (census.won + census.lost + census.drawn), 2766884);
    ck_assert_int_eq(2 * census.won, 1413152);
    ck_assert_int_eq(2 * census.lost, 963316);
    ck_assert_int_eq(census.longest_win, 85);
}

static void check_known_values(const OnerowTable *table) {
    static const struct {
        const char *sfen;
        int score;
    } KNOWN[] = {
        {"K1N1P2p1n1k b - 1", 0},
        {"K10k b NPnp 1", 0},
        {"K2nk3PN1p b - 1", SCORE_WIN - 85},
        {"K1N3P2n1k w P 1", 20 - SCORE_WIN},
        {"K1P1k4p2 b 2N 1", SCORE_WIN - 3},
        {"K4NNp1k2 b p 1", SCORE_WIN - 5},
        {"K4P1k1N2 b NP 1", SCORE_WIN - 1},
        {"PKNn2P4k b - 1", -SCORE_WIN},
        {"K4P2N2k w NP 1", -SCORE_WIN},
        {"Knkp1N2P3 w - 1", 0},
    };
    for (int i = 0; i < COUNT_OF(KNOWN); i++) {
        const Position pos = position_of(GAME_ONEROW, KNOWN[i].sfen);
        ck_assert_msg(value_of(table, &pos) == KNOWN[i].score, "%s", KNOWN[i].sfen);
    }
}

// The best move must bring the end one ply nearer, or keep the draw.
static void check_best_moves(const OnerowTable *table) {
    Random random = {8};
    for (int i = 0; i < 2000; i++) {
        const Position pos = random_play(GAME_ONEROW, &random, 60);
        const int value = value_of(table, &pos);
        if (value == -SCORE_WIN)
            continue;
        const Position after = position_after(&pos, onerow_best_move(table, &pos, &random));
        ck_assert_int_eq(-value_of(table, &after), value + (value > 0) - (value < 0));
    }
}

START_TEST(the_whole_game_is_solved) {
    const Position start = position_start(rules_of(GAME_ONEROW));
    OnerowTable *table = onerow_solve(&start);
    ck_assert_ptr_nonnull(table);
    check_census(table);
    check_known_values(table);
    check_best_moves(table);
    onerow_free(table);
}
END_TEST

START_TEST(a_diagram_may_lack_pieces_but_not_have_more) {
    const Position kingless = position_of(GAME_ONEROW, "7NP2k b - 1");
    const Position crowded = position_of(GAME_ONEROW, "K10k b 3P 1");
    OnerowTable *table = onerow_solve(&kingless);
    int score = 0;
    ck_assert_int_eq(value_of(table, &kingless), score_win_in(1));
    ck_assert(!onerow_is_solvable(&crowded));
    ck_assert(!onerow_probe(table, &crowded, &score));
    onerow_free(table);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("onerow", the_whole_game_is_solved,
                    a_diagram_may_lack_pieces_but_not_have_more);
}
