#include "play/result.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

#include <string.h>

// Plays the moves `rounds` times over, and checks that nothing ends the game sooner.
static GameOutcome outcome_of(Position start, const char *moves, int rounds) {
    GameHistory history = {0};
    ck_assert(game_history_start(&history, &start));
    for (int round = 0; round < rounds; round++)
        for (const char *word = moves; *word; word += strspn(word, " ")) {
            const size_t length = strcspn(word, " ");
            ck_assert_int_eq(game_history_outcome(&history).cause, GAME_GOES_ON);
            ck_assert(game_history_play(&history, usi_move_parse(start.rules, word, length)));
            word += length;
        }
    const GameOutcome outcome = game_history_outcome(&history);
    game_history_free(&history);
    return outcome;
}

static void expect(GameId game, const char *sfen, const char *moves, int rounds, const char *text) {
    const Position start = sfen ? position_of(game, sfen) : position_start(rules_of(game));
    const OutcomeText result = outcome_text(outcome_of(start, moves, rounds));
    ck_assert_msg(strncmp(result.text, text, strlen(text)) == 0, "%s: %s", moves, result.text);
}

START_TEST(having_no_move_loses) {
    expect(GAME_SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*5b", 1, "sente wins by mate");
    expect(GAME_MINISHOGI, "4k/2G2/5/4G/K4 b - 1", "1d1c", 1, "sente wins by stalemate");
    expect(GAME_ONEROW, "K4P2N2k w NP 1", "", 1, "sente wins by stalemate");
}
END_TEST

START_TEST(a_side_that_cannot_move_at_all_passes_in_the_row) {
    const Position pos = position_of(GAME_ONEROW, "Knkp1N2P3 w - 1");
    Move moves[MAX_MOVES];
    ck_assert_int_eq(playable_moves(&pos, moves), 1);
    ck_assert_int_eq(moves[0], MOVE_PASS);
    expect(GAME_ONEROW, "Knkp1N2P3 w - 1", "pass", 1, "the game goes on");
}
END_TEST

START_TEST(each_game_has_its_rule_of_repetition) {
    expect(GAME_SHOGI, NULL, "5i5h 5a5b 5h5i 5b5a", 3, "a draw by repetition");
    expect(GAME_MINISHOGI, NULL, "5e4d 1a2b 4d5e 2b1a", 3, "gote wins by repetition");
    expect(GAME_DOBUTSU, NULL, "1d1c 3a3b 1c1d 3b3a", 2, "a draw by repetition");
    expect(GAME_ONEROW, NULL, "12a11a 1a2a 11a12a 2a1a", 3, "a draw by repetition");
}
END_TEST

START_TEST(perpetual_check_loses_whoever_completes_it) {
    expect(GAME_SHOGI, "8k/9/9/9/7R1/9/9/9/K8 b - 1", "2e1e 1a2a 1e2e 2a1a", 3,
           "gote wins by the other side's perpetual");
    expect(GAME_SHOGI, "8k/9/9/9/8R/9/9/9/K8 w - 1", "1a2a 1e2e 2a1a 2e1e", 3,
           "gote wins by the other side's perpetual");
    expect(GAME_MINISHOGI, "4k/5/1r3/5/K4 w - 1", "4c5c 5e4e 5c4c 4e5e", 3,
           "sente wins by the other side's perpetual");
    expect(GAME_SHOGI, "8k/9/9/9/6R2/9/9/9/K8 b - 1", "3e1e 1a2b 1e3e 2b1a", 3, "a draw");
}
END_TEST

START_TEST(a_try_wins_only_where_it_is_a_rule) {
    expect(GAME_DOBUTSU, "2l/L2/3/3 b - 1", "3b3a", 1, "sente wins by a try");
    const char *sfen = "4k/K4/5/5/5/5 b - 1";
    expect(GAME_56SHOGI, sfen, "5b5a", 1, "the game goes on");
    Error error;
    Position pos;
    const Rules *rules = rules_with(GAME_56SHOGI, (RuleSettings){.try_rule = SETTING_ON}, &error);
    ck_assert(sfen_parse(&pos, rules, sfen, NULL, &error));
    ck_assert_int_eq(outcome_of(pos, "5b5a", 1).cause, BY_TRY);
}
END_TEST

static bool may_declare(const char *sfen, bool as_gote) {
    const Position pos = position_of(GAME_SHOGI, sfen);
    const Position swapped = position_colors_swapped(&pos);
    return position_may_declare(as_gote ? &swapped : &pos, NULL);
}

START_TEST(declaration_takes_28_points_from_sente_and_27_from_gote) {
    ck_assert(may_declare("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R5P 1", false));
    ck_assert(!may_declare("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R4P 1", false));
    ck_assert(may_declare("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R4P 1", true));
    ck_assert(!may_declare("K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R3P 1", true));
    ck_assert(!may_declare("K+R+B6/GGGGSSS2/9/S8/9/9/9/9/8k b RB9P 1", false)); // nine pieces
    ck_assert(!may_declare("1+R+B6/GGGGSSSS1/9/K8/9/9/9/9/8k b RB9P 1", false));
    ck_assert(!may_declare("Kg+B+R5/GGG1SSSS+P/9/9/9/9/9/9/8k b RB9P 1", false)); // in check
}
END_TEST

START_TEST(a_record_gives_back_a_resignation) {
    const Position start = position_start(rules_of(GAME_SHOGI));
    Record record = {0};
    GameHistory history = {0};
    ck_assert(record_reset(&record, &start));
    const NodeId node = record_add_move(&record, ROOT_NODE, move_of(&start, "7g7f"));
    ck_assert(game_history_of_record(&history, &record, node));
    ck_assert_int_eq(record_outcome(&record, node, &history).cause, GAME_GOES_ON);
    record_add_ending(&record, node, outcome_ending(outcome_win(BY_RESIGNATION, SENTE), GOTE));
    ck_assert_str_eq(outcome_text(record_outcome(&record, node, &history)).text,
                     "sente wins by resignation (投了)");
    game_history_free(&history);
    record_free(&record);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF(
        "history", having_no_move_loses, a_side_that_cannot_move_at_all_passes_in_the_row,
        each_game_has_its_rule_of_repetition, perpetual_check_loses_whoever_completes_it,
        a_try_wins_only_where_it_is_a_rule, declaration_takes_28_points_from_sente_and_27_from_gote,
        a_record_gives_back_a_resignation);
}
