#include "play/memo.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ENTRIES = 1 << 14, MOST_ENTRIES = 1 << 24 };

bool memo_init(Memo *memo, size_t memory) {
    size_t capacity = FIRST_ENTRIES;
    while (capacity < MOST_ENTRIES && 2 * capacity * sizeof(MemoEntry) <= memory)
        capacity *= 2;
    *memo = (Memo){calloc(FIRST_ENTRIES, sizeof(MemoEntry)), FIRST_ENTRIES - 1, capacity, 0, 0};
    return memo->entries != NULL;
}

void memo_free(Memo *memo) {
    free(memo->entries);
    *memo = (Memo){0};
}

void memo_clear(Memo *memo) {
    memset(memo->entries, 0, FIRST_ENTRIES * sizeof(MemoEntry));
    *memo = (Memo){memo->entries, FIRST_ENTRIES - 1, memo->capacity, 0, 0};
}

// An entry belongs in one half or the other, so both start as copies.
void memo_grow(Memo *memo) {
    const size_t count = memo->mask + 1;
    if (memo->stores < count / 4 || count == memo->capacity)
        return;
    MemoEntry *entries = realloc(memo->entries, 2 * count * sizeof(MemoEntry));
    if (!entries)
        return;
    memcpy(entries + count, entries, count * sizeof(MemoEntry));
    memo->entries = entries;
    memo->mask = 2 * count - 1;
    memo_grow(memo);
}
