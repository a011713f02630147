// Initial proof and disproof numbers from two small learned networks, one for checks and one for
// replies. Each predicts the logarithm of the nodes that a proof and a disproof would take.
// `make network` trains them again, and `make brinkmate-network` the pair for move_costs.c.
#pragma once

#include "search/heuristics/features.h"
#include "search/heuristics/numbers.h"
#include "search/heuristics/parameters.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#endif

enum { HIDDEN = 32, ROW_SCALE = 64, OUTPUT_SCALE = 256 };

typedef struct {
    _Alignas(32) int8_t rows[FEATURE_ROWS][HIDDEN];
    int16_t outputs[2][HIDDEN]; // proof, disproof
    int32_t biases[2];
} Network;

// By whether the attacker is to move.
extern const Network NETWORKS[2], BRINKMATE_NETWORKS[2];

typedef int16_t Lanes __attribute__((vector_size(32)));
enum { LANES = 16, PARTS = HIDDEN / LANES };

typedef struct {
    Lanes sums[PARTS];
} Layer;

FORCE_INLINE void layer_add(Layer *layer, const int8_t *row) {
#pragma GCC unroll 4
    for (int part = 0; part < PARTS; part++, row += LANES) {
#ifdef __AVX2__
        layer->sums[part] += (Lanes)_mm256_cvtepi8_epi16(_mm_load_si128((const __m128i *)row));
#elif defined __wasm_simd128__
        for (int lane = 0; lane < LANES; lane += 8) {
            int16_t *sums = (int16_t *)&layer->sums[part] + lane;
            wasm_v128_store(sums,
                            wasm_i16x8_add(wasm_v128_load(sums), wasm_i16x8_load8x8(row + lane)));
        }
#else
        typedef int8_t Bytes __attribute__((vector_size(LANES), may_alias));
        layer->sums[part] += __builtin_convertvector(*(const Bytes *)row, Lanes);
#endif
    }
}

// Both outputs, after the hidden units are cut off at zero.
FORCE_INLINE void layer_output(const Layer *layer, const Network *network, int32_t outputs[2]) {
#ifdef __AVX2__
    __m256i sums[2] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < 2 * PARTS; i++) {
        const __m256i active =
            _mm256_max_epi16((__m256i)layer->sums[i / 2], _mm256_setzero_si256());
        const __m256i *weights = (const __m256i *)network->outputs[i % 2];
        sums[i % 2] = _mm256_add_epi32(sums[i % 2], _mm256_madd_epi16(active, weights[i / 2]));
    }
    const __m256i pairs = _mm256_hadd_epi32(sums[0], sums[1]);
    const __m128i halves =
        _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1));
    const __m128i totals = _mm_hadd_epi32(halves, halves);
    outputs[0] = _mm_cvtsi128_si32(totals);
    outputs[1] = _mm_extract_epi32(totals, 1);
#elif defined __wasm_simd128__
    for (int output = 0; output < 2; output++) {
        v128_t total = {0};
        for (int unit = 0; unit < HIDDEN; unit += 8) {
            const v128_t sums = wasm_v128_load((const int16_t *)layer + unit);
            total += wasm_i32x4_dot_i16x8(wasm_i16x8_max(sums, (v128_t){0}),
                                          wasm_v128_load(&network->outputs[output][unit]));
        }
        outputs[output] = total[0] + total[1] + total[2] + total[3];
    }
#else
    int16_t sums[HIDDEN];
    memcpy(sums, layer, sizeof sums);
    for (int output = 0; output < 2; output++) {
        outputs[output] = 0;
        for (int unit = 0; unit < HIDDEN; unit++)
            outputs[output] += (int16_t)MAX(sums[unit], 0) * network->outputs[output][unit];
    }
#endif
}

FORCE_INLINE Layer layer_of_scene(const Network *network, const View *view, const Window *window) {
    uint16_t features[SCENE_FEATURES];
    scene_features(view, window, features);
    Layer layer = {0};
#pragma GCC unroll 32
    for (int i = 0; i < SCENE_FEATURES; i++)
        layer_add(&layer, network->rows[features[i]]);
    FOR_EACH_SQUARE (square, scene_pieces(view, window))
        layer_add(&layer, network->rows[piece_feature(view, window, square)]);
    return layer;
}

// In doublings, times ROW_SCALE and OUTPUT_SCALE.
FORCE_INLINE Estimate network_outputs(const Network *network, const Layer *scene,
                                      const uint16_t *features, int count) {
    Layer layer = *scene;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        layer_add(&layer, network->rows[features[i]]);
    int32_t outputs[2];
    layer_output(&layer, network, outputs);
    return (Estimate){MAX(outputs[0] + network->biases[0], 0),
                      MAX(outputs[1] + network->biases[1], 0)};
}

FORCE_INLINE Estimate network_estimate(const Network *network, const SideParameters *side,
                                       const Layer *scene, const uint16_t *features) {
    enum { SIXTEENTH = ROW_SCALE * OUTPUT_SCALE / 16 };
    const Estimate outputs = network_outputs(network, scene, features, MOVE_FEATURES);
    return (Estimate){outputs.proof * side->proof_steepness / (64 * SIXTEENTH),
                      outputs.disproof * side->disproof_steepness / (64 * SIXTEENTH)};
}
