#include "cards/oichokabu.h"

enum { TRAINER_STANDS_ON = 5 };

Deal deal_next(Random *random, int whim) {
    Deal deal;
    for (int i = 0; i < 2; i++) {
        deal.player[i] = random_below(random, TOTALS);
        deal.computer[i] = random_below(random, TOTALS);
    }
    deal.whim = random_below(random, whim) == 0 && whim > 0;
    return deal;
}

static int total_of(const int cards[2], bool takes) {
    return (cards[0] + (takes ? cards[1] : 0)) % TOTALS;
}

DealOutcome deal_play(const Deal *deal, bool player_takes, const OutcomeTable *table) {
    const bool takes = table_says_take(table, deal->computer[0]) != deal->whim;
    return (DealOutcome){takes, total_of(deal->player, player_takes),
                         total_of(deal->computer, takes)};
}

bool table_says_take(const OutcomeTable *table, int card) {
    return table->wins[card] == 0 || table->wins[card] < table->losses[card];
}

static uint64_t capped_sum(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

void table_learn(OutcomeTable *table, DealOutcome outcome, bool cautious) {
    const int lead = outcome.computer_total - outcome.player_total;
    uint64_t *counts = lead > 0 || (lead == 0 && !cautious) ? table->wins : table->losses;
    counts[outcome.computer_total] = capped_sum(counts[outcome.computer_total], 1);
}

void table_add(OutcomeTable *table, const OutcomeTable *more) {
    for (int total = 0; total < TOTALS; total++) {
        table->wins[total] = capped_sum(table->wins[total], more->wins[total]);
        table->losses[total] = capped_sum(table->losses[total], more->losses[total]);
    }
}

uint64_t table_rounds(const OutcomeTable *table) {
    uint64_t rounds = 0;
    for (int total = 0; total < TOTALS; total++)
        rounds = capped_sum(rounds, capped_sum(table->wins[total], table->losses[total]));
    return rounds;
}

Score table_train(OutcomeTable *table, OutcomeTable *lessons, Random *random, uint64_t rounds,
                  int whim, bool cautious) {
    Score score = {0};
    for (uint64_t round = 0; round < rounds; round++) {
        const Deal deal = deal_next(random, whim);
        const DealOutcome outcome = deal_play(&deal, deal.player[0] < TRAINER_STANDS_ON, table);
        table_learn(table, outcome, cautious);
        table_learn(lessons, outcome, cautious);
        score.won += outcome.computer_total > outcome.player_total;
        score.lost += outcome.computer_total < outcome.player_total;
    }
    score.drawn = rounds - score.won - score.lost;
    return score;
}
