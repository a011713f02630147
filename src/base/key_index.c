#include "base/key_index.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64, MAX_CAPACITY = 1 << 30 };

static int32_t *bucket_of(const KeyIndex *index, uint64_t key) {
    return &index->buckets[key & (uint64_t)(index->capacity - 1)];
}

static void link_item(KeyIndex *index, int32_t item) {
    int32_t *bucket = bucket_of(index, index->keys[item]);
    index->older[item] = *bucket;
    *bucket = item;
}

static bool grow(KeyIndex *index) {
    if (index->capacity == MAX_CAPACITY)
        return false;
    const int32_t capacity = MAX(2 * index->capacity, FIRST_CAPACITY);
    uint64_t *keys = realloc(index->keys, capacity * sizeof *keys);
    if (!keys)
        return false;
    index->keys = keys;
    int32_t *links = malloc(2 * sizeof *links * capacity);
    if (!links)
        return false;
    free(index->older);
    index->older = links;
    index->buckets = links + capacity;
    index->capacity = capacity;
    memset(index->buckets, NO_ITEM, capacity * sizeof *links);
    for (int32_t item = 0; item < index->count; item++)
        link_item(index, item);
    return true;
}

int32_t key_index_add(KeyIndex *index, uint64_t key) {
    if (index->count == index->capacity && !grow(index))
        return NO_ITEM;
    index->keys[index->count] = key;
    link_item(index, index->count);
    return index->count++;
}

static int32_t find_from(const KeyIndex *index, int32_t item, uint64_t key) {
    while (item != NO_ITEM && index->keys[item] != key)
        item = index->older[item];
    return item;
}

int32_t key_index_first(const KeyIndex *index, uint64_t key) {
    return index->count > 0 ? find_from(index, *bucket_of(index, key), key) : NO_ITEM;
}

int32_t key_index_next(const KeyIndex *index, int32_t item) {
    return find_from(index, index->older[item], index->keys[item]);
}

void key_index_free(KeyIndex *index) {
    free(index->keys);
    free(index->older);
    *index = (KeyIndex){0};
}
