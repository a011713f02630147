// Oicho-kabu: a round, and the table that the computer learns.
#pragma once

#include "base/error.h"
#include "base/random.h"

enum { TOTALS = 10 };

// By the computer's final total. Counts stop at their largest value.
typedef struct {
    uint64_t wins[TOTALS], losses[TOTALS];
} OutcomeTable;

// Everything is drawn beforehand, so that a seed gives the same deals whatever is chosen.
typedef struct {
    int player[2], computer[2];
    bool whim;
} Deal;

typedef struct {
    bool computer_takes;
    int player_total, computer_total;
} DealOutcome;

typedef struct {
    uint64_t won, drawn, lost;
} Score;

// The computer has a whim one time in `whim`; never, if that is 0.
Deal deal_next(Random *random, int whim);
DealOutcome deal_play(const Deal *deal, bool player_takes, const OutcomeTable *table);

bool table_says_take(const OutcomeTable *table, int card);
void table_learn(OutcomeTable *table, DealOutcome outcome, bool cautious);
void table_add(OutcomeTable *table, const OutcomeTable *more);
uint64_t table_rounds(const OutcomeTable *table);

// Plays and learns against someone who takes a card on 4 or less. `lessons` gets what `table` does.
Score table_train(OutcomeTable *table, OutcomeTable *lessons, Random *random, uint64_t rounds,
                  int whim, bool cautious);

bool table_load(OutcomeTable *table, const char *path, Error *error);

// Adds to what the file holds now, so that games played at once all count, and leaves the sum in
// `table`. A missing file is a blank table; a damaged one is an error and is not touched.
bool table_file_add(const char *path, const OutcomeTable *more, OutcomeTable *table, Error *error);
