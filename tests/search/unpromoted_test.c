// The search skips a non-promotion (不成) when the promotion is refuted without the ban on
// pawn-drop mate. These are positions round that ban, where skipping one too many loses a mate.
#include "rules/movegen.h"
#include "rules/sfen.h"
#include "search/naive.h"
#include "support/support.h"

enum { DEPTH = 5, NAIVE_EFFORT = 3000 };

// A check by a plain pawn, bishop or rook that could have promoted, and would not then mate.
static bool needs_unpromoted(const Sample *sample, Move check, int length) {
    const Position *pos = &sample->pos;
    const Kind kind = piece_kind(position_mover(pos, check));
    Move checks[MAX_MOVES];
    if (move_promotes(check) || (kind != PAWN && kind != BISHOP && kind != ROOK))
        return false;
    for (int i = legal_checks(pos, checks); i-- > 0;)
        if (checks[i] == (check | MOVE_PROMOTES)) {
            const Sample promoted = sample_after(sample, checks[i]);
            return naive_length(&promoted, LENGTH_STRICT, length - 1, NAIVE_EFFORT) ==
                   NAIVE_NO_MATE;
        }
    return false;
}

START_TEST(no_mate_by_non_promotion_is_lost) {
    static const char *const STARTS[] = {"8k/9/6R2/5N1G1/5s3/9/9/9/9 b P 1",
                                         "9/8k/5+P3/5R3/5LR2/9/9/9/9 b P 1",
                                         "8k/9/5p3/6R1B/5g1Nb/9/9/9/9 b P 1"};
    Random random = {3};
    Solver *solver = solver_new(8 << 20, 1);
    Sample pool[64];
    int pooled = 0;
    int needed = 0;
    for (; pooled < COUNT_OF(STARTS); pooled++)
        pool[pooled] = (Sample){position_of(GAME_SHOGI, STARTS[pooled]), SENTE};
    for (int i = 0; i < 20000 && needed < 100; i++) {
        Sample sample = pool[random_below(&random, pooled)];
        for (int changes = 1 + random_below(&random, 6); changes > 0; changes--)
            sample = sample_mutated(&sample, &random);
        const int length = naive_length(&sample, LENGTH_STRICT, DEPTH, NAIVE_EFFORT);
        if (length < 0)
            continue;
        solver_forget(solver);
        const Answer answer =
            solver_ask(solver, &sample.pos, SENTE, (Question){length, .length = LENGTH_STRICT});
        ck_assert_msg(answer.verdict == VERDICT_MATE, "no mate in %s",
                      sfen_of(&sample.pos, 1).text);
        if (needs_unpromoted(&sample, answer.move, length)) {
            needed++;
            if (pooled < COUNT_OF(pool))
                pool[pooled++] = sample;
        }
    }
    ck_assert_int_ge(needed, 100);
    solver_free(solver);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("unpromoted", no_mate_by_non_promotion_is_lost);
}
