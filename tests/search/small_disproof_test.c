// The search trusts a small disproof as it does its own, with its disproof hand (反証駒).
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "search/dfpn/small_disproof.h"
#include "search/naive.h"
#include "support/support.h"

enum { SAMPLES = 3000, FURTHER_CHECKS = 12, NAIVE_EFFORT = 5000 };

// The attacker is given all that the disproof hand allows.
static Sample with_hand(Sample sample, Hand allowed) {
    Hand *hands = sample.pos.hand;
    const Hand both = hands[SENTE] + hands[GOTE];
    hands[opponent(sample.attacker)] = hand_beyond(both, allowed);
    hands[sample.attacker] = both - hands[opponent(sample.attacker)];
    return sample;
}

START_TEST(what_is_refuted_at_once_has_no_mate) {
    Random random = {11};
    int confirmed = 0;
    int richer = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Sample sample = sample_random((GameId)(i % GAME_COUNT), &random);
        Move checks[MAX_MOVES];
        for (int j = sample.pos.turn == sample.attacker ? legal_checks(&sample.pos, checks) : 0;
             j-- > 0;) {
            Result result;
            if (!refute_at_once(&(SmallSearch){FURTHER_CHECKS}, &sample.pos, checks[j], &result))
                continue;
            const Sample after = sample_after(&sample, checks[j]);
            const Sample best = with_hand(after, result.hand);
            const int length = exhaustive_length(&best, NAIVE_EFFORT, &(bool){false});
            const int short_length = naive_length(&best, LENGTH_STRICT, 6, NAIVE_EFFORT);
            ck_assert_int_eq(result.verdict, VERDICT_NOMATE);
            ck_assert(hand_beyond(after.pos.hand[sample.attacker], result.hand) == 0);
            ck_assert_msg(length < 0 && short_length < 0, "a mate in %s",
                          sfen_of(&best.pos, 1).text);
            confirmed += length == NAIVE_NO_MATE;
            richer += !position_equal(&best.pos, &after.pos);
        }
    }
    ck_assert_int_ge(confirmed, 200);
    ck_assert_int_ge(richer, 50);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("small disproof", what_is_refuted_at_once_has_no_mate);
}
