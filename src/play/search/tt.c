#include "play/search/tt.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ENTRIES = 1 << 14, MOST_ENTRIES = 1 << 24 };

bool play_tt_init(PlayTt *tt, size_t memory) {
    size_t capacity = FIRST_ENTRIES;
    while (capacity < MOST_ENTRIES && 2 * capacity * sizeof(PlayTtEntry) <= memory)
        capacity *= 2;
    *tt = (PlayTt){calloc(FIRST_ENTRIES, sizeof(PlayTtEntry)), FIRST_ENTRIES - 1, capacity, 0, 0};
    return tt->entries != NULL;
}

void play_tt_free(PlayTt *tt) {
    free(tt->entries);
    *tt = (PlayTt){0};
}

void play_tt_clear(PlayTt *tt) {
    memset(tt->entries, 0, FIRST_ENTRIES * sizeof(PlayTtEntry));
    *tt = (PlayTt){tt->entries, FIRST_ENTRIES - 1, tt->capacity, 0, 0};
}

// An entry belongs in one half or the other, so both start as copies.
void play_tt_grow(PlayTt *tt) {
    const size_t count = tt->mask + 1;
    if (tt->stores < count / 4 || count == tt->capacity)
        return;
    PlayTtEntry *entries = realloc(tt->entries, 2 * count * sizeof(PlayTtEntry));
    if (!entries)
        return;
    memcpy(entries + count, entries, count * sizeof(PlayTtEntry));
    tt->entries = entries;
    tt->mask = 2 * count - 1;
    play_tt_grow(tt);
}
