// Seeded random numbers (SplitMix64), the same on every machine.
#pragma once

#include "base/common.h"

// Starts as {seed}.
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t mix64(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return mix64(random->state);
}

// From 0 to `bound` - 1.
static inline int random_below(Random *random, int bound) {
    return (int)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}
