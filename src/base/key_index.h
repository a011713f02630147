// Finds items by a 64-bit hash key. Items are numbered from 0 as they are added, and the caller
// keeps them in an array of its own. Several may share a key.
#pragma once

#include "base/common.h"

enum { NO_ITEM = -1 };

// Starts as {0}.
typedef struct {
    uint64_t *keys;
    int32_t *older;   // the item before this one in its bucket
    int32_t *buckets; // one for each item that there is room for
    int32_t count, capacity;
} KeyIndex;

// The new item's number, or NO_ITEM if out of memory.
int32_t key_index_add(KeyIndex *index, uint64_t key);

// The items with one key, newest first, and then NO_ITEM.
int32_t key_index_first(const KeyIndex *index, uint64_t key);
int32_t key_index_next(const KeyIndex *index, int32_t item);

void key_index_free(KeyIndex *index);
