// The helpmate search against a naive one, which tries every legal move and remembers nothing.

#include "base/resources.h"
#include "helpmate/helpmate.h"
#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/naive.h"
#include "support/support.h"

#include <string.h>

enum { SAMPLES = 90, EFFORT = 25000, DEEPEST = 15, LINES = 5, PLENTY = 64 * MIB };

// `effort` falls below 0 if it gives up.
static uint64_t naive_mates(const Position *pos, Color attacker, int plies, int *effort) {
    if (--*effort < 0)
        return 0;
    if (plies == 0)
        return position_is_checkmate(pos);
    Move moves[MAX_MOVES];
    int count = legal_moves(pos, moves);
    if (count == 0 && move_is_legal(pos, MOVE_PASS))
        moves[count++] = MOVE_PASS;
    uint64_t mates = 0;
    for (int i = 0; i < count; i++) {
        const Position after = position_after(pos, moves[i]);
        if (pos->turn != attacker || position_in_check(&after))
            mates += naive_mates(&after, attacker, plies - 1, effort);
    }
    return mates;
}

typedef struct {
    int plies; // of the mates or, with none, as far as it looked
    uint64_t mates;
} Naive;

static Naive naive_helpmate(const Sample *sample) {
    Naive naive = {0};
    int effort = EFFORT;
    for (int plies = sample->pos.turn == sample->attacker; plies <= DEEPEST && !naive.mates;
         plies += 2) {
        const uint64_t mates = naive_mates(&sample->pos, sample->attacker, plies, &effort);
        if (effort < 0)
            break;
        naive = (Naive){plies, mates};
    }
    return naive;
}

static void check_lines(const Sample *sample, const Helpmate *helpmate) {
    ck_assert_int_eq(helpmate->line_count, MIN(helpmate->solutions, LINES));
    for (int i = 0; i < helpmate->line_count; i++) {
        const Move *line = helpmate_line(helpmate, i);
        Position pos = sample->pos;
        bool holds = true;
        for (int ply = 0; ply < helpmate->plies && holds; ply++) {
            holds = move_is_legal(&pos, line[ply]);
            position_play(&pos, line[ply]);
            holds &= pos.turn == sample->attacker || position_in_check(&pos);
        }
        ck_assert(holds && pos.turn != sample->attacker && position_is_checkmate(&pos));
        for (int j = 0; j < i; j++)
            ck_assert(memcmp(line, helpmate_line(helpmate, j), helpmate->plies * sizeof *line));
    }
}

static Helpmate solve(const Sample *sample, int max_plies, size_t memory, int threads) {
    const HelpmateRequest request = {max_plies, LINES, memory, threads};
    return helpmate_solve(&sample->pos, sample->attacker, &request);
}

static void check_same(const Helpmate *expected, Helpmate found) {
    ck_assert_int_eq(found.verdict, expected->verdict);
    ck_assert_int_eq(found.plies, expected->plies);
    ck_assert_uint_eq(found.solutions, expected->solutions);
    ck_assert_mem_eq(found.lines, expected->lines,
                     sizeof(Move) * (size_t)expected->plies * (size_t)expected->line_count);
    helpmate_free(&found);
}

// In a third of them the defender starts out of check (受先).
static Sample random_helpmate(GameId game, Random *random) {
    Sample sample = sample_random(game, random);
    if (sample.pos.turn == sample.attacker && !position_in_check(&sample.pos) &&
        random_below(random, 3) == 0)
        position_play(&sample.pos, MOVE_PASS);
    return sample;
}

START_TEST(lengths_and_counts_are_the_naive_ones) {
    Random random = {24};
    for (GameId game = 0; game < GAME_COUNT; game++) {
        int mates = 0, cooked = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const Sample sample = random_helpmate(game, &random);
            const Naive naive = naive_helpmate(&sample);
            Helpmate found = solve(&sample, naive.plies, PLENTY, 1);
            ck_assert_msg(found.verdict == (naive.mates ? VERDICT_MATE : VERDICT_NOMATE) &&
                              found.solutions == naive.mates &&
                              (!naive.mates || found.plies == naive.plies),
                          "%s %s", game_of(game)->name, sfen_of(&sample.pos, 1).text);
            if (naive.mates) {
                check_lines(&sample, &found);
                check_same(&found, solve(&sample, 1000, PLENTY, 1));
            }
            mates += naive.mates > 0;
            cooked += naive.mates > 1;
            helpmate_free(&found);
        }
        ck_assert_msg(mates >= 5 && cooked >= 1, "%s: %d, %d", game_of(game)->name, mates, cooked);
    }
}
END_TEST

// These are too deep for the naive search. With little memory they go by iterative deepening.
START_TEST(the_answer_is_the_same_with_any_memory_and_threads) {
    Random random = {25};
    int compared = 0;
    for (int i = 0; i < 350; i++) {
        const Sample sample = random_helpmate((GameId)(i % GAME_COUNT), &random);
        const HelpmateRequest request = {41, LINES, PLENTY, 1, {.nodes = 6000}};
        Helpmate found = helpmate_solve(&sample.pos, sample.attacker, &request);
        if (found.verdict == VERDICT_MATE && found.used.nodes > 500) {
            check_lines(&sample, &found);
            check_same(&found, solve(&sample, 41, PLENTY, 3));
            const HelpmateRequest tight = {41, LINES, 160 << 10, 1 + i % 2, {.nodes = 50000}};
            const Helpmate deepened = helpmate_solve(&sample.pos, sample.attacker, &tight);
            if (deepened.verdict != VERDICT_UNKNOWN)
                check_same(&found, deepened);
            compared += deepened.used.nodes != found.used.nodes && deepened.lines;
        }
        helpmate_free(&found);
    }
    ck_assert_int_ge(compared, 5);
}
END_TEST

START_TEST(endless_checks_are_no_mate) {
    const Sample sample = {position_of(GAME_SHOGI, "4k4/9/9/9/9/9/9/9/R8 b - 1"), SENTE};
    const Helpmate found = solve(&sample, 1000, PLENTY, 2);
    ck_assert(found.verdict == VERDICT_NOMATE && !found.within);
    ck_assert(solve(&sample, 3, PLENTY, 1).within);
}
END_TEST

START_TEST(a_limit_gives_no_verdict) {
    const Sample sample = {position_of(GAME_SHOGI, "4k4/9/9/9/9/9/9/9/R8 b - 1"), SENTE};
    const HelpmateRequest request = {1000, LINES, PLENTY, 1, {.nodes = 20}};
    const Helpmate cut = helpmate_solve(&sample.pos, SENTE, &request);
    ck_assert(cut.verdict == VERDICT_UNKNOWN && cut.limit == STOP_NODES);
    for (size_t memory = 1000; memory < 400000; memory += memory / 8) {
        const HelpmateRequest tight = {1000, LINES, memory, 1, {.nodes = 5000}};
        const Helpmate found = helpmate_solve(&sample.pos, SENTE, &tight);
        ck_assert(found.verdict == VERDICT_UNKNOWN ? found.limit != STOP_NONE
                                                   : found.verdict == VERDICT_NOMATE);
    }
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("helpmate", lengths_and_counts_are_the_naive_ones,
                    the_answer_is_the_same_with_any_memory_and_threads, endless_checks_are_no_mate,
                    a_limit_gives_no_verdict);
}
