#include "helpmate/visited.h"

#include "base/pages.h"

enum { LEAST_SLOTS = 2048, SLOTS_A_PAGE = HUGE_PAGE / sizeof(uint64_t) };

// The old slots are given back as the new ones fill, so the two are never in memory together.
static void move_keys(Visited *to, const Visited *from) {
    uint64_t *keys = from->slots.items;
    for (size_t i = 0; i < from->capacity; i++) {
        if (keys[i])
            visited_add(to, keys[i]);
        if ((i + 1) % SLOTS_A_PAGE == 0)
            pages_release(keys + i + 1 - SLOTS_A_PAGE, HUGE_PAGE);
    }
}

bool visited_reserve(Visited *visited, Allowance *allowance, size_t more) {
    const uint64_t count = (uint64_t)visited->count + more;
    if (count * 10 <= (uint64_t)visited->capacity * 7)
        return true;
    // Half of what is left stays for the levels, and covers the overlap while the keys move.
    const size_t old_bytes = visited->slots.bytes;
    const uint64_t affordable = (old_bytes + atomic_load(allowance) / 2) / sizeof(uint64_t);
    const uint64_t wanted = MAX(MAX(2 * (uint64_t)visited->capacity, 2 * count), LEAST_SLOTS);
    Visited larger = {.capacity = (size_t)MIN(MIN(wanted, affordable), UINT32_MAX)};
    if (larger.capacity < visited->capacity + visited->capacity / 4 ||
        count * 10 > (uint64_t)larger.capacity * 7)
        return count * 10 < (uint64_t)visited->capacity * 9;

    atomic_fetch_add(allowance, old_bytes);
    if (!block_take(&larger.slots, allowance, larger.capacity * sizeof(uint64_t))) {
        atomic_fetch_sub(allowance, old_bytes);
        return false;
    }
    if (larger.slots.bytes >= 4 * (size_t)HUGE_PAGE)
        pages_prefer_huge(larger.slots.items, larger.slots.bytes);
    move_keys(&larger, visited);
    pages_free(visited->slots.items, old_bytes);
    *visited = larger;
    return true;
}
