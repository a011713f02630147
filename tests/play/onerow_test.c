#include "play/game_history.h"
#include "play/onerow.h"
#include "play/score.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

#include <stdlib.h>

static int value_of(const OnerowTable *table, const Position *pos) {
    int score = 0;
    ck_assert(onerow_probe(table, pos, &score));
    return score;
}

enum { CELLS = 12, SEEN_BITS = 22 };

// Each cell's piece as one base-7 digit, then both hands and the turn.
static const Kind KINDS[] = {PAWN, KNIGHT, KING};

static uint64_t packed(const Position *pos) {
    uint64_t code = 0;
    for (Square square = 0; square < CELLS; square++) {
        int digit = 0;
        for (int i = 0; i < 6; i++)
            digit = pos->board[square] == piece_of(i % 2, KINDS[i / 2]) ? i + 1 : digit;
        code = 7 * code + digit;
    }
    for (int i = 0; i < 4; i++)
        code = 3 * code + hand_count(pos->hand[i % 2], KINDS[i / 2]);
    return 2 * code + pos->turn;
}

static Position unpacked(uint64_t code) {
    Position pos = position_empty(rules_of(GAME_ONEROW));
    pos.turn = code % 2;
    code /= 2;
    for (int i = 3; i >= 0; i--, code /= 3)
        pos.hand[i % 2] += code % 3 * hand_of(KINDS[i / 2]);
    for (Square square = CELLS - 1; square >= 0; square--, code /= 7)
        if (code % 7 != 0)
            position_put(&pos, square, piece_of((code % 7 - 1) % 2, KINDS[(code % 7 - 1) / 2]));
    position_refresh(&pos);
    return pos;
}

// False if the set has the code already.
static bool add_new(uint64_t *seen, uint64_t code) {
    size_t slot = mix64(code) >> (64 - SEEN_BITS);
    while (seen[slot] && seen[slot] != code)
        slot = (slot + 1) % (1U << SEEN_BITS);
    const bool is_new = !seen[slot];
    seen[slot] = code;
    return is_new;
}

// Every position that play can reach, found apart from the solver's own walk.
static void check_census(const OnerowTable *table) {
    uint64_t *seen = calloc(1U << SEEN_BITS, sizeof *seen);
    uint64_t *queue = calloc(1U << SEEN_BITS, sizeof *queue);
    ck_assert(seen && queue);
    const Position start = position_start(rules_of(GAME_ONEROW));
    long count = 0, won = 0, lost = 0, missing = 0;
    int longest_win = 0;
    add_new(seen, queue[count++] = packed(&start));
    for (long next = 0; next < count; next++) {
        const Position pos = unpacked(queue[next]);
        int score = 0;
        missing += !onerow_probe(table, &pos, &score);
        won += score > 0;
        lost += score < 0;
        longest_win = MAX(longest_win, score > 0 ? score_plies(score) : 0);
        Move moves[MAX_MOVES];
        for (int i = playable_moves(&pos, moves) - 1; i >= 0; i--) {
            const Position after = position_after(&pos, moves[i]);
            queue[count] = packed(&after);
            count += add_new(seen, queue[count]);
        }
    }
    free(seen);
    free(queue);
    ck_assert_int_eq(missing, 0);
    ck_assert_int_eq(count, 2766884);
    ck_assert_int_eq(won, 1413152);
    ck_assert_int_eq(lost, 963316);
    ck_assert_int_eq(longest_win, 85);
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
