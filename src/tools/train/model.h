// A network as it is trained: the one in search/heuristics/network.h, in floating point.
#pragma once

#include "base/random.h"
#include "search/heuristics/network.h"

#include <stdio.h>

// The outputs. Each is the logarithm of the work that such a verdict would take.
typedef enum { PROOF, DISPROOF } Outcome;

typedef struct {
    _Alignas(32) float rows[FEATURE_ROWS][HIDDEN];
    float outputs[2][HIDDEN];
    float biases[2];
    int row_count, move_features; // that are in use
    double errors[2], lessons;    // squared, and their number, since the last report
} Model;

enum { MAX_SCENE_FEATURES = 64 };

// What the moves of a position have in common.
typedef struct {
    _Alignas(32) float sums[HIDDEN];
    int count;
    uint16_t features[MAX_SCENE_FEATURES];
} Scene;

typedef struct {
    Move move;
    uint16_t features[BRINKMATE_FEATURES];
    const Scene *scene;
    float costs[2]; // by Outcome
} RatedMove;

static inline float random_fraction(Random *random) {
    return (float)(random_next(random) >> 40) / (1 << 24);
}

// Two models with random weights, by whether the attacker is to move. NULL if out of memory.
Model *models_new(int row_count, int move_features, Random *random);

void model_see(const Model *model, const View *view, const Window *window, Scene *scene);

// The same in two steps.
void scene_list(Scene *scene, const View *view, const Window *window);
void model_sum(const Model *model, Scene *scene);

// Fills in the costs, from 0 to `most`.
void model_rate(const Model *model, RatedMove *move, float most);

// One step of gradient descent.
void model_learn(Model *model, const RatedMove *move, const float targets[2], float rate);

// Tells the mean squared errors on standard error, and starts them again.
void models_report(Model *models, long step);

// As the initializer of two Networks.
void models_write(const Model *models, FILE *out);

// 2 to the power of `cost`, within 1%.
static inline float work_of(float cost) {
    const int whole = (int)cost;
    const float part = cost - (float)whole;
    return (float)(INT64_C(1) << whole) * (1 + part * (0.6565F + 0.3435F * part));
}

// One of the moves, each as likely as its work for the outcome to the power of `focus`.
int move_by_work(const RatedMove *moves, int count, Outcome outcome, float focus, Random *random);

// The move of the least cost, after up to `noise` is added to each.
int cheapest_move(const RatedMove *moves, int count, Outcome outcome, float noise, Random *random);
