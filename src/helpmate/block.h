// Arrays that draw on one cap of memory.
#pragma once

#include "base/common.h"

#include <stdatomic.h>

// The bytes that are left. Any thread may draw on it.
typedef atomic_size_t Allowance;

// Starts as {0}.
typedef struct {
    void *items;
    size_t bytes;
} Block;

// Makes an empty block exactly this large, and all zeros.
bool block_take(Block *block, Allowance *allowance, size_t bytes);

// Makes room for `bytes`, and keeps the first `kept`. On failure those are still there.
bool block_grow(Block *block, Allowance *allowance, size_t bytes, size_t kept);

static inline bool block_reserve(Block *block, Allowance *allowance, size_t bytes, size_t kept) {
    return bytes <= block->bytes || block_grow(block, allowance, bytes, kept);
}

void block_free(Block *block, Allowance *allowance);
