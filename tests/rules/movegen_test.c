#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

#include <string.h>

START_TEST(perft_from_the_start_of_shogi_and_minishogi) {
    const Position shogi = position_start(rules_of(GAME_SHOGI));
    const Position minishogi = position_start(rules_of(GAME_MINISHOGI));
    ck_assert_uint_eq(perft(&shogi, 4), 719731);
    ck_assert_uint_eq(perft(&minishogi, 5), 533203);
}
END_TEST

static void mark_moves(bool *marks, const Move *moves, int count) {
    for (int i = 0; i < count; i++) {
        ck_assert(!marks[moves[i]]);
        marks[moves[i]] = true;
    }
}

// The generators and the judge of single moves are written apart, so each checks the other.
static void compare_with_the_judge(const Position *pos) {
    Move moves[MAX_MOVES];
    bool listed[2 * MOVE_PROMOTES] = {false};
    bool listed_as_check[2 * MOVE_PROMOTES] = {false};
    mark_moves(listed, moves, legal_moves(pos, moves));
    mark_moves(listed_as_check, moves, legal_checks(pos, moves));
    for (int move = 0; move < 2 * MOVE_PROMOTES; move++) {
        const bool legal = move != MOVE_PASS && move_is_legal(pos, (Move)move);
        const Position after = legal ? position_after(pos, (Move)move) : *pos;
        const bool checks = legal && position_in_check(&after);
        if (legal != listed[move] || checks != listed_as_check[move] ||
            (legal && checks != move_gives_check(pos, (Move)move)))
            ck_abort_msg("move %d in %s", move, sfen_of(pos, 1).text);
    }
}

START_TEST(generators_agree_with_the_judge) {
    Random random = {1};
    for (int i = 0; i < 100 * GAME_COUNT; i++) {
        const GameId game = (GameId)(i % GAME_COUNT);
        const Position played = random_play(game, &random, 150);
        const Position placed = random_problem(game, &random);
        compare_with_the_judge(&played);
        compare_with_the_judge(&placed);
    }
}
END_TEST

START_TEST(positions_survive_sfen_and_symmetries) {
    Random random = {2};
    for (int i = 0; i < 100 * GAME_COUNT; i++) {
        const GameId game = (GameId)(i % GAME_COUNT);
        const Position pos = random_play(game, &random, 150);
        const Position read = position_of(game, sfen_of(&pos, 1).text);
        const Position mirrored = position_mirrored(&pos);
        const Position swapped = position_colors_swapped(&pos);
        ck_assert(position_equal(&pos, &read));
        ck_assert_uint_eq(position_key(&pos), position_key(&read));
        ck_assert_uint_eq(perft(&pos, 2), perft(&mirrored, 2));
        ck_assert_uint_eq(perft(&pos, 2), perft(&swapped, 2));
    }
}
END_TEST

static MoveFault fault_of(const Rules *rules, const char *sfen, const char *usi) {
    Position pos;
    Error error;
    ck_assert(sfen_parse(&pos, rules, sfen, NULL, &error));
    return move_fault(&pos, usi_move_parse(rules, usi, strlen(usi)));
}

START_TEST(the_rules_of_56shogi_can_be_set) {
    Error error;
    const Rules *usual = rules_of(GAME_56SHOGI);
    const Rules *changed =
        rules_with(GAME_56SHOGI, (RuleSettings){.zone = 1, .pawn_drop_mate = SETTING_ON}, &error);
    const char *sfen = "3pk/3p1/4G/1P3/S4/5 b P 1";
    ck_assert_int_eq(fault_of(usual, sfen, "P*1b"), FAULT_PAWN_DROP_MATE);
    ck_assert_int_eq(fault_of(changed, sfen, "P*1b"), FAULT_NONE);
    ck_assert_int_eq(fault_of(usual, "4k/5/S4/5/5/5 b - 1", "5c5b+"), FAULT_NONE);
    ck_assert_int_eq(fault_of(changed, "4k/5/S4/5/5/5 b - 1", "5c5b+"), FAULT_CANNOT_PROMOTE);
    ck_assert_ptr_null(rules_with(GAME_56SHOGI, (RuleSettings){.zone = 4}, &error));
}
END_TEST

START_TEST(a_bad_sfen_names_its_fault) {
    static const char *const CASES[][2] = {
        {"4k4/9/4/P4/9/9/9/9/9/9 b G4k 1", "rank 3"}, {"4k3/9/9/9/9/9/9/9/9 b G 1", "rank 1"},
        {"4k4/9/9/9/9/9/9/9/9 x G 1", "turn"},        {"4k4/9/9/9/9/9/9/9/9 b K 1", "hands"},
        {"4k4/9/9/9/9/9/9/9/9 b 16G 1", "limit"},     {"3kk4/9/9/9/9/9/9/9/9 b G 1", "two kings"},
        {"4k4/4P4/9/9/9/9/9/9/9 b G 1", "in check"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Position pos;
        Error error;
        const Game *game = sfen_game(CASES[i][0], &error);
        ck_assert(!game || !sfen_parse(&pos, rules_of(game->id), CASES[i][0], NULL, &error));
        ck_assert_msg(strstr(error.message, CASES[i][1]), "%s", error.message);
    }
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("rules", perft_from_the_start_of_shogi_and_minishogi,
                    generators_agree_with_the_judge, positions_survive_sfen_and_symmetries,
                    the_rules_of_56shogi_can_be_set, a_bad_sfen_names_its_fault);
}
