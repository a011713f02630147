#include "cli/batch/hash_set.h"

#include <stdlib.h>

// The lowest bit is set in every key, as 0 marks a free slot.
static uint64_t *find_slot(const HashSet *set, uint64_t hash) {
    size_t index = (hash >> 1) % set->capacity;
    while (set->slots[index] && set->slots[index] != (hash | 1))
        index = (index + 1) % set->capacity;
    return &set->slots[index];
}

static bool grow(HashSet *set) {
    HashSet grown = {.count = set->count, .capacity = 2 * set->capacity + 64};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *find_slot(&grown, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = grown;
    return true;
}

bool hash_set_has(const HashSet *set, uint64_t hash) {
    return set->count > 0 && *find_slot(set, hash) != 0;
}

bool hash_set_add(HashSet *set, uint64_t hash) {
    if (2 * set->count >= set->capacity && !grow(set))
        return false;
    uint64_t *slot = find_slot(set, hash);
    set->count += *slot == 0;
    *slot = hash | 1;
    return true;
}

void hash_set_free(HashSet *set) {
    free(set->slots);
    *set = (HashSet){0};
}
