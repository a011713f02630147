// A set of 64-bit hashes, which stand for the things they were made from.
#pragma once

#include "base/common.h"

// Starts as {0}.
typedef struct {
    uint64_t *slots;
    size_t count, capacity;
} HashSet;

bool hash_set_has(const HashSet *set, uint64_t hash);

// False if memory is short.
bool hash_set_add(HashSet *set, uint64_t hash);

void hash_set_free(HashSet *set);
