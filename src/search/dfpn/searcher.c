// A searcher's memory: one reservation, of which a short search touches only a few pages.
#include "search/dfpn/searcher.h"

#include "base/pages.h"

enum {
    MOST_ASSUMPTIONS = 1 << 24,
    SMALLEST_CACHE = 1 << 12,
    LARGEST_CACHE = 1 << 19,
    FEWEST_PATTERNS = 1 << 10,
    MOST_PATTERNS = 1 << 18,
};

// The largest power of two between the bounds that is at most `room`.
static size_t power_within(size_t room, size_t least, size_t most) {
    while (most > least && most > room)
        most /= 2;
    return most;
}

// Up to half is for the child cache, an eighth for patterns, and the rest for assumptions.
Searcher *searcher_new(TranspositionTable *table, size_t memory, SearchPoll *poll, void *owner) {
    const size_t assumptions =
        MIN(memory / 8 * 3 / sizeof(Assumption), MOST_ASSUMPTIONS) + 2UL * MAX_PLIES;
    const size_t word_bytes = sizeof(uint64_t) + sizeof(uint32_t) / CACHE_WORDS_AN_INDEX;
    const uint32_t words =
        (uint32_t)power_within(memory / 2 / word_bytes, SMALLEST_CACHE, LARGEST_CACHE);
    const size_t cache_bytes = words * word_bytes + 2 * sizeof(uint64_t[MAX_MOVES]);
    const size_t pattern_count =
        power_within(memory / 8 / sizeof(PatternEntry), FEWEST_PATTERNS, MOST_PATTERNS);
    const size_t path_bytes = (MAX_PLIES + 1) * sizeof(Frame) + sizeof(Searcher) +
                              MAX_CHILDREN * sizeof(Child) + (assumptions + 1) * sizeof(Assumption);
    const size_t scattered_bytes = pattern_count * sizeof(PatternEntry) + cache_bytes;
    const size_t bytes = path_bytes + HUGE_PAGE + scattered_bytes;
    Frame *frames = pages_reserve(bytes);
    if (!frames)
        return NULL;
    Searcher *searcher = (Searcher *)(frames + MAX_PLIES + 1);
    // A short search never touches these, and a longer one soon touches them all.
    PatternEntry *patterns = pages_at_huge_boundary((char *)frames + path_bytes);
    pages_prefer_huge(patterns, scattered_bytes);
    uint32_t *index = (uint32_t *)(patterns + pattern_count);
    searcher->poll = poll;
    searcher->owner = owner;
    searcher->parameter_sets = PARAMETER_SETS;
    searcher->frames = frames;
    searcher->children = (Child *)(searcher + 1);
    searcher->page_bytes = bytes;
    searcher->writer.table = table;
    searcher->cache =
        (ChildCache){(uint64_t *)(index + words / CACHE_WORDS_AN_INDEX), index, words, 0};
    searcher->knowledge.table = table;
    searcher->knowledge.repetitions.items = (Assumption *)(searcher->children + MAX_CHILDREN);
    searcher->knowledge.repetitions.capacity = (int)assumptions;
    searcher->heuristics.patterns = (PatternHistory){patterns, .count = pattern_count};
    return searcher;
}

void searcher_free(Searcher *searcher) {
    if (searcher)
        pages_free(searcher->frames, searcher->page_bytes);
}

void searcher_forget(Searcher *searcher) {
    searcher->writer.uncounted = 0;
    searcher->cache.clock = 0;
    move_history_clear(&searcher->heuristics.moves);
    pattern_history_clear(&searcher->heuristics.patterns);
}

SearchFunction *fastest_search(void) {
#ifdef HAVE_AVX2_SEARCH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return dfpn_search_avx2;
#endif
    return dfpn_search;
}
