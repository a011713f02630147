// Refits the evaluation on the engine's own games, and prints a new src/play/weights.c.
// Each quiet position is taught the scores that followed it, by TD(lambda).
//
//     make play-weights && ./play-weights SEED LARGE SMALL TINY > weights.c
//
// The last three are the numbers of games to play on each class of board.
#include "base/buffer.h"
#include "base/random.h"
#include "play/evaluate.h"
#include "play/player.h"
#include "play/search/movepick.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEARCH_NODES = 700, LONGEST_GAME = 300, EPOCHS = 12, BATCH = 256 };
static const double SCORE_SCALE = 600, LAMBDA = 0.7;

typedef struct {
    int16_t counts[WEIGHT_COUNT];
    float target; // the mover's chance of winning
} LabelledPosition;

typedef struct {
    LabelledPosition *items;
    size_t count, capacity;
} Samples;

static double chance_of(double score) {
    return 1 / (1 + exp(-score / SCORE_SCALE));
}

static const Rules *rules_for_game(BoardClass size, int number) {
    static const GameId SMALL_GAMES[] = {GAME_MINISHOGI, GAME_56SHOGI, GAME_JUDKINS, GAME_GOROGORO,
                                         GAME_56SHOGI};
    if (size != BOARD_SMALL)
        return rules_of(size == BOARD_LARGE ? GAME_SHOGI : GAME_DOBUTSU);
    const int which = number % COUNT_OF(SMALL_GAMES);
    Error unused;
    return rules_with(SMALL_GAMES[which], (RuleSettings){.try_rule = which == 1 ? SETTING_ON : 0},
                      &unused);
}

// A few careless moves at the start keep the games apart.
static void play_game(Player *player, const Rules *rules, Samples *samples) {
    static double chances[LONGEST_GAME];
    static LabelledPosition *taught[LONGEST_GAME];
    const int careless_plies = rules->squares / 12 + 4;
    const Position start = position_start(rules);
    Evaluator evaluator;
    evaluator_init(&evaluator, rules);
    GameHistory history = {0};
    if (!game_history_start(&history, &start) ||
        !ARRAY_RESERVE(samples->items, samples->capacity, samples->count + LONGEST_GAME))
        abort();
    int plies = 0;
    for (; plies < LONGEST_GAME && game_history_outcome(&history).cause == GAME_GOES_ON; plies++) {
        const PlayLimits limits = {.level = plies < careless_plies ? 2 : 4, .nodes = SEARCH_NODES};
        const Choice choice = player_choose(player, &history, &limits);
        if (plies > 0 && score_is_decided(choice.score)) {
            chances[plies] = chance_of(choice.score);
            taught[plies++] = NULL;
            break;
        }
        chances[plies] = chance_of(choice.score);
        taught[plies] = NULL;
        if (plies >= careless_plies && !position_in_check(&history.pos) &&
            move_is_quiet(&history.pos, choice.line[0])) {
            taught[plies] = &samples->items[samples->count++];
            *taught[plies] = (LabelledPosition){0};
            evaluate_terms(&evaluator, &history.pos, taught[plies]->counts);
        }
        if (!game_history_play(&history, choice.line[0]))
            abort();
    }
    for (int ply = plies - 2; ply >= 0; ply--)
        chances[ply] = (1 - LAMBDA) * chances[ply] + LAMBDA * (1 - chances[ply + 1]);
    for (int ply = 0; ply < plies; ply++)
        if (taught[ply])
            taught[ply]->target = (float)chances[ply];
    game_history_free(&history);
}

static void add_gradient(const LabelledPosition *sample, const double *weights, double *gradient) {
    double score = 0;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        score += weights[i] * sample->counts[i];
    const double miss = chance_of(score) - sample->target;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        gradient[i] += miss * sample->counts[i];
}

// Cross-entropy by RMSprop. A pull toward the old weights holds those that few games bear on.
static void fit(const Samples *samples, const int16_t *old, double *weights, Random *random) {
    const double pull = 0.15 * BATCH / (double)MAX(samples->count, 1);
    const long steps = (long)samples->count * EPOCHS / BATCH;
    double squares[WEIGHT_COUNT] = {0};
    for (long step = 0; step < steps; step++) {
        double gradient[WEIGHT_COUNT] = {0};
        for (int i = 0; i < BATCH; i++)
            add_gradient(&samples->items[random_below(random, (int)samples->count)], weights,
                         gradient);
        const double rate = 2.0 * (double)(steps - step) / (double)steps;
        for (int i = 0; i < WEIGHT_COUNT; i++) {
            gradient[i] += pull * (weights[i] - old[i]);
            squares[i] += (gradient[i] * gradient[i] - squares[i]) / (double)MIN(step + 1, 200);
            weights[i] -= rate * gradient[i] / (sqrt(squares[i]) + 1e-9);
        }
    }
}

#define TERM(name)                                                                                 \
    { name, #name }
static const struct {
    int start;
    const char *name;
} TERMS[] = {TERM(W_BOARD),       TERM(W_HAND),       TERM(W_FIRST_IN_HAND), TERM(W_NEAR_OWN),
             TERM(W_NEAR_ENEMY),  TERM(W_ADVANCE),    TERM(W_MOBILITY),      TERM(W_LOOSE),
             TERM(W_HANGING),     TERM(W_THREATENED), TERM(W_ZONE_COVER),    TERM(W_KING_DEFENCE),
             TERM(W_KING_ATTACK), TERM(W_PRESSURE),   TERM(W_HAND_PRESSURE), TERM(W_DROP_CHECK),
             TERM(W_FLIGHTS),     TERM(W_KING_RANK),  TERM(W_KING_FILE),     TERM(W_TRY),
             TERM(W_TEMPO),       TERM(WEIGHT_COUNT)};

static void print_weights(const char *class_name, const double *weights) {
    enum { PER_LINE = 16 };
    printf("    [%s] = {\n", class_name);
    for (int term = 0; TERMS[term].start < WEIGHT_COUNT; term++) {
        printf("        [%s] =", TERMS[term].name);
        for (int i = TERMS[term].start, n = 0; i < TERMS[term + 1].start; i++, n++)
            printf("%s %ld,", n > 0 && n % PER_LINE == 0 ? "\n           " : "",
                   lround(weights[i]));
        putchar('\n');
    }
    puts("    },");
}

int main(int argc, char **argv) {
    static const char *const CLASS_NAMES[] = {"BOARD_LARGE", "BOARD_SMALL", "BOARD_TINY"};
    Player *player = argc == 2 + BOARD_CLASSES ? player_new((size_t)16 << 20) : NULL;
    if (!player) {
        fputs("usage: fit_weights SEED LARGE SMALL TINY\n", stderr);
        return 2;
    }
    Random random = {strtoull(argv[1], NULL, 10)};
    puts("// Written by src/tools/play_weights.c.\n#include \"play/weights.h\"\n\n"
         "// clang-format off\nconst int16_t WEIGHTS[BOARD_CLASSES][WEIGHT_COUNT] = {");
    for (BoardClass size = BOARD_LARGE; size < BOARD_CLASSES; size++) {
        Samples samples = {0};
        for (int game = (int)strtol(argv[2 + size], NULL, 10); game > 0; game--) {
            player_restart(player, random_next(&random));
            play_game(player, rules_for_game(size, game), &samples);
        }
        double weights[WEIGHT_COUNT];
        for (int i = 0; i < WEIGHT_COUNT; i++)
            weights[i] = WEIGHTS[size][i];
        fit(&samples, WEIGHTS[size], weights, &random);
        fprintf(stderr, "%s: %zu positions\n", CLASS_NAMES[size], samples.count);
        print_weights(CLASS_NAMES[size], weights);
        free(samples.items);
    }
    puts("};\n// clang-format on");
    player_free(player);
    return 0;
}
