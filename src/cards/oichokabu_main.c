#include "base/xdg.h"
#include "cards/cards.h"
#include "cards/oichokabu.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CardOptions *options;
    const char *path;
    OutcomeTable table;
    Random random;
    Error error;
} OichokabuRun;

static bool has_record(const OutcomeTable *table, int total) {
    return table->wins[total] > 0 || table->losses[total] > 0;
}

// Rounded down, so that a rate under a half never reads as 50%.
static int win_percent(const OutcomeTable *table, int total) {
    const double wins = (double)table->wins[total];
    return (int)(100 * wins / (wins + (double)table->losses[total]));
}

static void show_table(const OutcomeTable *table) {
    printf(_("\nRounds: %ju\ntotal      wins    losses   rate\n"), (uintmax_t)table_rounds(table));
    for (int total = 0; total < TOTALS; total++) {
        printf("%5d %9ju %9ju ", total, (uintmax_t)table->wins[total],
               (uintmax_t)table->losses[total]);
        if (has_record(table, total))
            printf("%5d%%", win_percent(table, total));
        else
            printf("%6s", "-");
        puts(table_says_take(table, total) ? _("  takes") : _("  stands"));
    }
}

static void show_round(const OutcomeTable *table, const Deal *deal, bool player_takes,
                       DealOutcome outcome) {
    const int card = deal->computer[0];
    if (player_takes)
        printf(_("You take a card: %d.\n"), deal->player[1]);
    if (has_record(table, card))
        printf(_("My win rate with %d is %d%%, "), card, win_percent(table, card));
    else
        printf(_("I have no record for %d, "), card);
    if (outcome.computer_takes)
        printf(deal->whim ? _("so I should stand, but on a whim I take a card: %d.\n")
                          : _("so I take a card: %d.\n"),
               deal->computer[1]);
    else
        puts(deal->whim ? _("so I should take a card, but on a whim I stand.") : _("so I stand."));
    const int yours = outcome.player_total, mine = outcome.computer_total;
    printf(yours == mine  ? _("You have %d and I have %d: a draw.\n")
           : yours > mine ? _("You have %d and I have %d: you win.\n")
                          : _("You have %d and I have %d: I win.\n"),
           yours, mine);
}

// False if the player quits.
static bool ask_whether_to_take(bool *takes) {
    for (const char *line; (line = ask(_("Take a second card? (y/n/quit) ")));) {
        *takes = strcmp(line, "y") == 0 || strcmp(line, "yes") == 0;
        if (*takes || strcmp(line, "n") == 0 || strcmp(line, "no") == 0)
            return true;
        puts(_("Please answer y, n or quit."));
    }
    return false;
}

static bool keep(OichokabuRun *run, const OutcomeTable *lessons) {
    return table_file_add(run->path, lessons, &run->table, &run->error);
}

static bool play(OichokabuRun *run) {
    puts(_("Oicho-kabu. Cards are 0 to 9, and the higher total modulo 10 wins."));
    for (;;) {
        const Deal deal = deal_next(&run->random, (int)run->options->whim);
        printf(_("\nYour card is %d; mine is %d.\n"), deal.player[0], deal.computer[0]);
        bool takes = false;
        if (!ask_whether_to_take(&takes))
            return true;
        const DealOutcome outcome = deal_play(&deal, takes, &run->table);
        show_round(&run->table, &deal, takes, outcome);
        OutcomeTable lesson = {0};
        table_learn(&lesson, outcome, run->options->cautious);
        if (!keep(run, &lesson))
            return false;
        show_table(&run->table);
    }
}

static bool sit(OichokabuRun *run) {
    const CardOptions *options = run->options;
    OutcomeTable lessons = {0};
    if (!keep(run, &lessons))
        return false;
    if (!options->merge && !options->train && !options->table)
        return play(run);
    if (options->merge && !table_load(&lessons, options->merge, &run->error))
        return false;
    table_add(&run->table, &lessons);
    const Score score = table_train(&run->table, &lessons, &run->random, options->train,
                                    (int)options->whim, options->cautious);
    if (!keep(run, &lessons))
        return false;
    if (options->train)
        printf(_("In training I won %ju, drew %ju and lost %ju.\n"), (uintmax_t)score.won,
               (uintmax_t)score.drawn, (uintmax_t)score.lost);
    printf(_("File: %s\n"), run->path);
    show_table(&run->table);
    return true;
}

int oichokabu_main(const CardOptions *options) {
    OichokabuRun run = {.options = options, .random = {options->seed}};
    char *path = xdg_path(XDG_DATA, "oichokabu.txt", &run.error);
    run.path = path;
    const int status = path && sit(&run) ? STATUS_OK : report(&run.error);
    free(path);
    return status;
}
