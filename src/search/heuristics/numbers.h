// Estimates are logarithms of proof and disproof numbers, so that corrections simply add.
#pragma once

#include "base/common.h"

// In sixteenths of a doubling above the easiest number.
typedef struct {
    int proof, disproof;
} Estimate;

enum { EASIEST_BITS = 3, HARDEST_LOGARITHM = 12 * 16 };

// Straight between powers of two, as is its inverse.
FORCE_INLINE uint16_t number_from(int logarithm) {
    logarithm = MIN(MAX(logarithm, 0), HARDEST_LOGARITHM);
    return (uint16_t)((16 + (logarithm & 15)) << (logarithm >> 4) >> (4 - EASIEST_BITS));
}

FORCE_INLINE int logarithm_of(uint32_t number) {
    number = MAX(number, 1U << EASIEST_BITS);
    const int top = 31 - __builtin_clz(number);
    return 16 * (top - EASIEST_BITS) + (int)(number << 4 >> top & 15);
}
