// A quick hash of text (FNV-1a, mixed), the same on every machine. Not for security.
#pragma once

#include "base/random.h"

// `seed` may be an earlier hash, to go on from it.
static inline uint64_t hash_text(uint64_t seed, const char *text) {
    uint64_t hash = seed ^ 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return mix64(hash);
}
