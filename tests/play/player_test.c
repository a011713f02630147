#include "play/evaluate.h"
#include "play/player.h"
#include "play/search/see.h"
#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/solver.h"
#include "support/support.h"

enum { MEMORY = 8 << 20 };

static Choice choose_in(const Position *pos, PlayLimits limits) {
    Player *player = player_new(MEMORY);
    GameHistory history = {0};
    ck_assert(player && game_history_start(&history, pos));
    const Choice choice = player_choose(player, &history, &limits);
    game_history_free(&history);
    player_free(player);
    return choice;
}

static UsiText move_at(int level, GameId game, const char *sfen) {
    const Position pos = position_of(game, sfen);
    return usi_move(pos.rules, choose_in(&pos, (PlayLimits){level, .nodes = 20000}).line[0]);
}

START_TEST(the_evaluation_is_fair_to_both_colours_and_wings) {
    Random random = {1};
    for (GameId game = 0; game < GAME_COUNT; game++) {
        Evaluator evaluator;
        evaluator_init(&evaluator, rules_of(game));
        for (int i = 0; i < 100; i++) {
            const Position pos =
                i % 2 ? random_play(game, &random, 80) : random_problem(game, &random);
            const Position swapped = position_colors_swapped(&pos);
            const Position mirrored = position_mirrored(&pos);
            ck_assert_int_eq(evaluate(&evaluator, &swapped), evaluate(&evaluator, &pos));
            ck_assert_int_eq(evaluate(&evaluator, &mirrored), evaluate(&evaluator, &pos));
        }
    }
}
END_TEST

START_TEST(an_exchange_counts_pieces_behind_pieces) {
    const Position alone = position_of(GAME_SHOGI, "k8/9/4g4/4p4/9/4L4/9/9/K8 b - 1");
    const Position backed = position_of(GAME_SHOGI, "k8/9/4g4/4p4/9/4L4/4R4/9/K8 b - 1");
    const Move take = move_of(&alone, "5f5d");
    ck_assert_int_lt(see_value(&alone, take), 0);
    ck_assert_int_eq(see_value(&backed, take), move_gain(&backed, take));
}
END_TEST

START_TEST(every_level_sees_a_win_in_one) {
    for (int level = LOWEST_LEVEL; level <= TOP_LEVEL; level++) {
        ck_assert_str_eq(move_at(level, GAME_SHOGI, "4k4/9/4P4/9/9/9/9/9/9 b G 1").text, "G*5b");
        ck_assert_str_eq(move_at(level, GAME_DOBUTSU, "2l/L2/3/3 b g 1").text, "3b3a");
        const Position pos = position_of(GAME_SHOGI, "K+R+B6/GGGGSSSS1/9/9/9/9/9/9/8k b R5P 1");
        ck_assert_int_eq(choose_in(&pos, (PlayLimits){level, .depth = 2}).action, ACTION_DECLARE);
    }
}
END_TEST

START_TEST(above_the_beginner_no_rook_takes_a_guarded_pawn) {
    const char *sfen = "4k4/9/7g1/7p1/9/9/9/7R1/4K4 b - 1";
    for (int level = LOWEST_LEVEL + 1; level <= TOP_LEVEL; level++)
        ck_assert_str_ne(move_at(level, GAME_SHOGI, sfen).text, "2h2d");
}
END_TEST

static bool wins_within(const Position *pos, int plies);

static bool loses_within(const Position *pos, int plies) {
    Move moves[MAX_MOVES];
    const int count = playable_moves(pos, moves);
    for (int i = 0; i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (plies == 0 || !wins_within(&after, plies - 1))
            return false;
    }
    return true;
}

static bool wins_within(const Position *pos, int plies) {
    Move moves[MAX_MOVES];
    for (int i = playable_moves(pos, moves) - 1; i >= 0 && plies > 0; i--) {
        const Position after = position_after(pos, moves[i]);
        if (loses_within(&after, plies - 1))
            return true;
    }
    return false;
}

START_TEST(short_wins_and_losses_that_it_claims_are_real) {
    static const GameId GAMES[] = {GAME_MINISHOGI, GAME_GOROGORO, GAME_DOBUTSU, GAME_ONEROW};
    Random random = {2};
    int claims = 0;
    for (int i = 0; i < 600; i++) {
        const Position pos = random_play(GAMES[i % COUNT_OF(GAMES)], &random, 50);
        const Choice choice =
            choose_in(&pos, (PlayLimits){.level = 4, .nodes = 100 + 100 * (i % 7)});
        const int plies = score_plies(choice.score);
        if (choice.action != ACTION_MOVE || plies > 4)
            continue;
        const Position after = position_after(&pos, choice.line[0]);
        ck_assert_msg(choice.score > 0 ? loses_within(&after, plies - 1)
                                       : loses_within(&pos, plies),
                      "%s", sfen_of(&pos, 1).text);
        claims++;
    }
    ck_assert_int_ge(claims, 10);
}
END_TEST

static Answer quick_mate(Solver *solver, const Position *pos, int within) {
    solver_forget(solver);
    solver_begin(solver, &(Limits){0});
    return solver_ask(solver, pos, pos->turn, (Question){within, LENGTH_STRICT, 100});
}

// One ply of search cannot see these mates.
START_TEST(the_solver_finds_mates_past_the_horizon) {
    Solver *solver = solver_new(MEMORY, 1);
    Random random = {4};
    int mates = 0;
    for (int i = 0; i < 5000 && mates < 10; i++) {
        const Position pos = random_problem(GAME_SHOGI, &random);
        if (quick_mate(solver, &pos, ANY_PLIES).verdict != VERDICT_MATE ||
            quick_mate(solver, &pos, 3).verdict != VERDICT_NOMATE)
            continue;
        ck_assert_int_ge(choose_in(&pos, (PlayLimits){.level = 4, .depth = 1}).score,
                         SCORE_DECIDED);
        mates++;
    }
    ck_assert_int_eq(mates, 10);
    solver_free(solver);
}
END_TEST

START_TEST(it_walks_into_a_mate_only_when_all_is_lost) {
    Solver *solver = solver_new(MEMORY, 1);
    Random random = {5};
    int threats = 0;
    for (int i = 0; i < 5000 && threats < 30; i++) {
        const Position pos = random_play(GAME_MINISHOGI, &random, 40);
        const Position passed = position_after(&pos, MOVE_PASS);
        if (position_in_check(&pos) || quick_mate(solver, &passed, 5).verdict != VERDICT_MATE)
            continue;
        const Choice choice = choose_in(&pos, (PlayLimits){.level = TOP_LEVEL, .depth = 3});
        if (choice.score <= -SCORE_DECIDED)
            continue;
        const Position after = position_after(&pos, choice.line[0]);
        ck_assert_int_ne(quick_mate(solver, &after, ANY_PLIES).verdict, VERDICT_MATE);
        threats++;
    }
    ck_assert_int_eq(threats, 30);
    solver_free(solver);
}
END_TEST

// Returns a digest of the moves.
static uint64_t play_out(Player *player, const Position *start, int level, uint64_t seed) {
    GameHistory history = {0};
    uint64_t digest = 0;
    ck_assert(game_history_start(&history, start));
    player_restart(player, seed);
    while (history.count < 50 && game_history_outcome(&history).cause == GAME_GOES_ON) {
        const Choice choice = player_choose(player, &history, &(PlayLimits){level, .nodes = 300});
        Position pos = history.pos;
        ck_assert_int_ge(choice.line_length, 1);
        for (int i = 0; i < choice.line_length; i++) {
            if (!move_is_legal(&pos, choice.line[i]))
                ck_abort_msg("an illegal line from %s", sfen_of(&history.pos, 1).text);
            position_play(&pos, choice.line[i]);
        }
        ck_assert(game_history_play(&history, choice.line[0]));
        digest = mix64(digest + choice.line[0]);
    }
    game_history_free(&history);
    return digest;
}

START_TEST(games_are_legal_and_follow_from_the_seed) {
    Player *player = player_new(MEMORY);
    Random random = {3};
    for (GameId game = 0; game < GAME_COUNT; game++) {
        const Position start = position_start(rules_of(game));
        const Position problem = random_problem(game, &random);
        for (int level = LOWEST_LEVEL; level < TOP_LEVEL; level++) {
            const uint64_t digest = play_out(player, &start, level, 1);
            play_out(player, &problem, level, 1);
            ck_assert_uint_eq(play_out(player, &start, level, 1), digest);
        }
        ck_assert_uint_ne(play_out(player, &start, 1, 1), play_out(player, &start, 1, 2));
    }
    player_free(player);
}
END_TEST

START_TEST(it_does_not_complete_a_perpetual_check) {
    static const char *const CYCLE[] = {"2e1e", "1a2a", "1e2e", "2a1a"};
    const Position start = position_of(GAME_SHOGI, "8k/9/9/9/8R/9/9/9/K8 w 2b 1");
    Player *player = player_new(MEMORY);
    GameHistory history = {0};
    ck_assert(game_history_start(&history, &start));
    for (int ply = 1; ply < 12; ply++)
        ck_assert(game_history_play(&history, move_of(&history.pos, CYCLE[ply % 4])));
    for (int i = 0; i < 200; i++) {
        const Choice choice = player_choose(player, &history, &(PlayLimits){.level = 1 + i % 3});
        ck_assert_int_ne(choice.line[0], move_of(&history.pos, "2e1e"));
    }
    game_history_free(&history);
    player_free(player);
}
END_TEST

START_TEST(a_stop_or_an_empty_clock_still_gives_a_move) {
    const Position pos = position_start(rules_of(GAME_SHOGI));
    const atomic_bool stop = true;
    ck_assert(move_is_legal(&pos, choose_in(&pos, (PlayLimits){TOP_LEVEL, .stop = &stop}).line[0]));
    ck_assert(
        move_is_legal(&pos, choose_in(&pos, (PlayLimits){TOP_LEVEL, .clock = {true}}).line[0]));
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF(
        "player", the_evaluation_is_fair_to_both_colours_and_wings,
        an_exchange_counts_pieces_behind_pieces, every_level_sees_a_win_in_one,
        above_the_beginner_no_rook_takes_a_guarded_pawn,
        short_wins_and_losses_that_it_claims_are_real, the_solver_finds_mates_past_the_horizon,
        it_walks_into_a_mate_only_when_all_is_lost, games_are_legal_and_follow_from_the_seed,
        it_does_not_complete_a_perpetual_check, a_stop_or_an_empty_clock_still_gives_a_move);
}
