#include "base/random.h"
#include "rules/setup.h"
#include "search/heuristics/network.h"
#include "tools/train/sample.h"

#include <math.h>
#include <stdlib.h>

// Logarithms of the nodes that stand for a search that failed, and for one that ran out.
#define FAILED 14.0F
#define RAN_OUT 11.0F
#define FIRST_RATE 0.001F

enum { MAX_FEATURES = 64, EPOCHS = 4 };

typedef struct {
    float targets[2];
    uint8_t count, attacking;
    uint16_t features[MAX_FEATURES];
} Example;

typedef struct {
    _Alignas(32) float rows[FEATURE_ROWS][HIDDEN];
    float outputs[2][HIDDEN];
    float biases[2];
} Model;

static Position position_of(const Sample *sample) {
    Position pos = position_empty(rules_of((GameId)sample->game));
    for (Square square = 0; square < pos.rules->squares; square++)
        position_put(&pos, square, sample->board[square]);
    pos.hand[SENTE] = sample->hand[SENTE];
    pos.hand[GOTE] = sample->hand[GOTE];
    pos.turn = (Color)sample->turn;
    position_refresh(&pos);
    return pos;
}

// A search that failed, or ran out, stands for a fixed, large number of nodes.
static void set_targets(Example *example, const Sample *sample) {
    const float spent = log2f(sample->nodes);
    float *targets = example->targets;
    if (sample->verdict == VERDICT_UNKNOWN) {
        const float odds = log2f((float)sample->proof / (float)sample->disproof);
        const float tilt = fmaxf(fminf(0.3F * odds, 2), -2);
        targets[0] = RAN_OUT + tilt;
        targets[1] = RAN_OUT - tilt;
    } else {
        targets[0] = sample->verdict == VERDICT_MATE ? spent : FAILED;
        targets[1] = sample->verdict == VERDICT_MATE ? FAILED : spent;
    }
}

static Example example_of(const Sample *sample, bool mirrored) {
    Position pos = position_of(sample);
    const Move move = mirrored ? move_mirrored(pos.rules, sample->move) : sample->move;
    if (mirrored)
        pos = position_mirrored(&pos);
    Example example = {.attacking = sample->turn == sample->attacker};
    View view;
    attack_map_fill(&view.attacks, &pos, (Color)sample->attacker);
    view_fill(&view, &pos, (Color)sample->attacker, sample->plies);
    const Window window = window_round(pos.rules, view.attacker,
                                       example.attacking ? pos.king[opponent(pos.turn)]
                                                         : king_after_reply(&pos, move));
    uint16_t *features = example.features;
    if (example.attacking) {
        Support support;
        support_fill(&support, &view.attacks, &pos, &window, origin_of(move));
        check_features(&view, &window, move, check_effect(&support, &pos, &window, move), features);
    } else {
        reply_features(&view, &window, move, features);
    }
    scene_features(&view, &window, features + MOVE_FEATURES);
    example.count = MOVE_FEATURES + SCENE_FEATURES;
    FOR_EACH_SQUARE (square, scene_pieces(&view, &window))
        if (example.count < MAX_FEATURES)
            features[example.count++] = (uint16_t)piece_feature(&view, &window, square);
    set_targets(&example, sample);
    return example;
}

// One step of gradient descent. Returns the squared error before it.
static float learn(Model *model, const Example *example, float rate) {
    float sums[HIDDEN] = {0};
    for (int i = 0; i < example->count; i++)
        for (int unit = 0; unit < HIDDEN; unit++)
            sums[unit] += model->rows[example->features[i]][unit];
    float steps[HIDDEN] = {0};
    float loss = 0;
    for (int output = 0; output < 2; output++) {
        float error = model->biases[output] - example->targets[output];
        for (int unit = 0; unit < HIDDEN; unit++)
            error += MAX(sums[unit], 0) * model->outputs[output][unit];
        for (int unit = 0; unit < HIDDEN; unit++) {
            steps[unit] += sums[unit] > 0 ? rate * error * model->outputs[output][unit] : 0;
            model->outputs[output][unit] -= 0.1F * rate * error * MAX(sums[unit], 0);
        }
        model->biases[output] -= rate * error;
        loss += error * error;
    }
    const float limit = 127.0F / ROW_SCALE;
    for (int i = 0; i < example->count; i++) {
        float *row = model->rows[example->features[i]];
        for (int unit = 0; unit < HIDDEN; unit++)
            row[unit] = MAX(MIN(row[unit] - steps[unit], limit), -limit);
    }
    return loss / 2;
}

static void model_begin(Model *model, Random *random) {
    for (int unit = 0; unit < HIDDEN; unit++) {
        for (int row = 0; row < FEATURE_ROWS; row++)
            model->rows[row][unit] = (float)(random_below(random, 201) - 100) / 2000;
        for (int output = 0; output < 2; output++)
            model->outputs[output][unit] = (float)(random_below(random, 201) - 100) / 150;
    }
    model->biases[0] = model->biases[1] = 8;
}

static void write_numbers(FILE *out, const float *numbers, int count, float scale) {
    for (int i = 0; i < count; i++)
        fprintf(out, "%c%ld", i == 0 ? '{' : ',', lrintf(numbers[i] * scale));
    fputs("},\n", out);
}

static void model_write(const Model *model, FILE *out) {
    fputs("{{\n", out);
    for (int row = 0; row < FEATURE_ROWS; row++)
        write_numbers(out, model->rows[row], HIDDEN, ROW_SCALE);
    fputs("}, {\n", out);
    for (int output = 0; output < 2; output++)
        write_numbers(out, model->outputs[output], HIDDEN, OUTPUT_SCALE);
    fputs("},\n", out);
    write_numbers(out, model->biases, 2, ROW_SCALE * OUTPUT_SCALE);
    fputs("},\n", out);
}

// The last fiftieth of the examples is held out, to report on.
static void models_fit(Model *models, const Example *examples, size_t count, Random *random) {
    const size_t trained = count - count / 50;
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        double losses[2] = {0};
        size_t next = 0;
        for (size_t i = 0; i < trained; i++) {
            const Example *example = &examples[next];
            next = random_next(random) % trained;
            for (size_t byte = 0; byte < sizeof(Example); byte += 64)
                __builtin_prefetch((const char *)&examples[next] + byte);
            const float done = ((float)epoch + (float)i / (float)trained) / (float)EPOCHS;
            losses[0] += learn(&models[example->attacking], example, FIRST_RATE * (1 - done));
        }
        for (size_t i = trained; i < count; i++)
            losses[1] += learn(&models[examples[i].attacking], &examples[i], 0);
        fprintf(stderr, "epoch %d: squared error %.3f, held out %.3f\n", epoch + 1,
                losses[0] / (double)trained, losses[1] / (double)(count - trained));
    }
}

bool fit_networks(const Sample *samples, size_t count, FILE *out) {
    Example *examples = calloc(2 * count, sizeof *examples);
    Model *models = aligned_alloc(_Alignof(Model), 2 * sizeof *models);
    const bool ready = examples && models;
    if (ready) {
        Random random = {1};
        for (size_t i = 0; i < 2 * count; i++)
            examples[i] = example_of(&samples[i / 2], i % 2);
        model_begin(&models[0], &random);
        model_begin(&models[1], &random);
        models_fit(models, examples, 2 * count, &random);
        fputs("// Written by `make network`, from model-labelled positions. Do not edit.\n", out);
        model_write(&models[0], out);
        model_write(&models[1], out);
    }
    free(examples);
    free(models);
    return ready;
}
