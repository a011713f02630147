#include "tools/train/model.h"

#include <math.h>
#include <stdlib.h>

// A sum is kept in so many parts, which lets the compiler use vectors and keeps the result exact.
enum { SUM_PARTS = 8 };

#define FIRST_BIAS 6.0F
#define OUTPUT_RATE 0.05F
#define BIAS_RATE 0.1F

Model *models_new(int row_count, int move_features, Random *random) {
    Model *models = aligned_alloc(_Alignof(Model), 2 * sizeof *models);
    for (Model *model = models; models && model < models + 2; model++) {
        memset(model, 0, sizeof *model);
        model->row_count = row_count;
        model->move_features = move_features;
        for (int unit = 0; unit < HIDDEN; unit++) {
            for (int row = 0; row < model->row_count; row++)
                model->rows[row][unit] = (random_fraction(random) - 0.5F) / 10;
            for (int output = 0; output < 2; output++)
                model->outputs[output][unit] = (random_fraction(random) - 0.5F) * 1.3F;
        }
        model->biases[PROOF] = model->biases[DISPROOF] = FIRST_BIAS;
    }
    return models;
}

FORCE_INLINE void add_rows(const Model *model, const uint16_t *features, int count,
                           float *restrict sums) {
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < HIDDEN; unit++)
            sums[unit] += model->rows[features[i]][unit];
}

void model_sum(const Model *model, Scene *scene) {
    float sums[HIDDEN] = {0};
    add_rows(model, scene->features, scene->count, sums);
    memcpy(scene->sums, sums, sizeof sums);
}

void scene_list(Scene *scene, const View *view, const Window *window) {
    scene_features(view, window, scene->features);
    scene->count = SCENE_FEATURES;
    FOR_EACH_SQUARE (square, scene_pieces(view, window))
        if (scene->count < MAX_SCENE_FEATURES)
            scene->features[scene->count++] = (uint16_t)piece_feature(view, window, square);
}

void model_see(const Model *model, const View *view, const Window *window, Scene *scene) {
    scene_list(scene, view, window);
    model_sum(model, scene);
}

FORCE_INLINE void activate(const Model *model, const RatedMove *move, float *restrict units) {
    memcpy(units, move->scene->sums, sizeof move->scene->sums);
    add_rows(model, move->features, model->move_features, units);
    for (int unit = 0; unit < HIDDEN; unit++)
        units[unit] = units[unit] > 0 ? units[unit] : 0;
}

FORCE_INLINE float output_of(const Model *model, const float *units, int output) {
    float parts[SUM_PARTS] = {0};
    for (int first = 0; first < HIDDEN; first += SUM_PARTS)
        for (int i = 0; i < SUM_PARTS; i++)
            parts[i] += units[first + i] * model->outputs[output][first + i];
    return model->biases[output] + (((parts[0] + parts[4]) + (parts[2] + parts[6])) +
                                    ((parts[1] + parts[5]) + (parts[3] + parts[7])));
}

void model_rate(const Model *model, RatedMove *move, float most) {
    float units[HIDDEN];
    activate(model, move, units);
    for (int output = 0; output < 2; output++) {
        const float cost = output_of(model, units, output);
        move->costs[output] = cost < 0 ? 0 : MIN(cost, most);
    }
}

// The rows must fit a byte each.
FORCE_INLINE void step_rows(Model *model, const uint16_t *features, int count,
                            const float *restrict steps) {
    const float limit = 127.0F / ROW_SCALE;
    for (int i = 0; i < count; i++) {
        float *row = model->rows[features[i]];
        for (int unit = 0; unit < HIDDEN; unit++) {
            const float weight = MIN(row[unit] - steps[unit], limit);
            row[unit] = MAX(weight, -limit);
        }
    }
}

void model_learn(Model *model, const RatedMove *move, const float targets[2], float rate) {
    float units[HIDDEN];
    float steps[HIDDEN] = {0};
    activate(model, move, units);
    for (int output = 0; output < 2; output++) {
        const float error = output_of(model, units, output) - targets[output];
        const float step = rate * error;
        for (int unit = 0; unit < HIDDEN; unit++) {
            steps[unit] += step * model->outputs[output][unit];
            model->outputs[output][unit] -= OUTPUT_RATE * step * units[unit];
        }
        model->biases[output] -= BIAS_RATE * step;
        model->errors[output] += error * error;
    }
    for (int unit = 0; unit < HIDDEN; unit++)
        steps[unit] = units[unit] > 0 ? steps[unit] : 0;
    step_rows(model, move->scene->features, move->scene->count, steps);
    step_rows(model, move->features, model->move_features, steps);
    model->lessons++;
}

void models_report(Model *models, long step) {
    fprintf(stderr, "%ld: squared errors", step);
    for (Model *model = models; model < models + 2; model++) {
        fprintf(stderr, " %.2f %.2f in %.0f", model->errors[PROOF] / model->lessons,
                model->errors[DISPROOF] / model->lessons, model->lessons);
        model->errors[PROOF] = model->errors[DISPROOF] = model->lessons = 0;
    }
    fputc('\n', stderr);
}

static void write_numbers(FILE *out, const float *numbers, int count, float scale) {
    for (int i = 0; i < count; i++)
        fprintf(out, "%c%ld", i == 0 ? '{' : ',', lrintf(numbers[i] * scale));
    fputs("},\n", out);
}

void models_write(const Model *models, FILE *out) {
    fputs("// Written by src/tools/train, from model-labelled positions. Do not edit.\n", out);
    for (const Model *model = models; model < models + 2; model++) {
        fputs("{{\n", out);
        for (int row = 0; row < model->row_count; row++)
            write_numbers(out, model->rows[row], HIDDEN, ROW_SCALE);
        fputs("}, {\n", out);
        for (int output = 0; output < 2; output++)
            write_numbers(out, model->outputs[output], HIDDEN, OUTPUT_SCALE);
        fputs("},\n", out);
        write_numbers(out, model->biases, 2, ROW_SCALE * OUTPUT_SCALE);
        fputs("},\n", out);
    }
}

int move_by_work(const RatedMove *moves, int count, Outcome outcome, float focus, Random *random) {
    float total = 0;
    for (int i = 0; i < count; i++)
        total += work_of(focus * moves[i].costs[outcome]);
    total *= random_fraction(random);
    for (int i = 0; i < count - 1; i++) {
        total -= work_of(focus * moves[i].costs[outcome]);
        if (total <= 0)
            return i;
    }
    return count - 1;
}

int cheapest_move(const RatedMove *moves, int count, Outcome outcome, float noise, Random *random) {
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        const float cost =
            moves[i].costs[outcome] + (noise > 0 ? noise * random_fraction(random) : 0);
        best = cost < least ? i : best;
        least = MIN(least, cost);
    }
    return best;
}
