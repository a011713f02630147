// The search leaves and re-enters a position many times. On leaving, its open children and what the
// settled ones add up to go into a ring buffer, so that coming back soon needs no move generation
// and no estimates.
#pragma once

#include "base/random.h"
#include "search/dfpn/node.h"
#include "search/table/chain.h"

#include <string.h>

enum { CACHE_WORDS_AN_INDEX = 4 };

typedef struct {
    uint64_t *data;
    uint32_t *index;
    uint32_t words; // a power of two
    uint32_t clock; // words written
} ChildCache;

// The part of a child from `initial_phi` on.
enum { CACHED_AT = offsetof(Child, initial_phi), CACHED_BYTES = 8 };

typedef struct {
    uint64_t tag;
    Hand hand;
    int16_t plies;
    uint16_t child_count;
    uint8_t counting, free_blocks;
    bool met_pawn_mate, needs_pawn_ban;
    uint64_t children[];
} CachedNode;

_Static_assert(CACHED_AT + CACHED_BYTES == offsetof(Child, visited), "a word holds a child");

// The 1 keeps an empty hand from mixing to 0, which would wipe out the plies.
FORCE_INLINE uint64_t child_cache_tag(const Query *query) {
    return query->key ^
           mix64(query->hand + query->counting + 1 + ((uint64_t)query->parameter_set << 61)) *
               (uint64_t)(2 * query->plies + 3);
}

FORCE_INLINE uint32_t *child_cache_index(const ChildCache *cache, uint64_t tag) {
    return &cache->index[tag & (cache->words / CACHE_WORDS_AN_INDEX - 1)];
}

// The last node before the ring wraps runs on past its end.
FORCE_INLINE CachedNode *child_cache_at(const ChildCache *cache, uint32_t time) {
    return (CachedNode *)&cache->data[time & (cache->words - 1)];
}

FORCE_INLINE void child_cache_store(ChildCache *cache, const Node *node) {
    const Result *result = &node->result;
    const uint64_t tag = child_cache_tag(&node->query);
    CachedNode *cached = child_cache_at(cache, cache->clock);
    *cached = (CachedNode){tag,
                           result->hand,
                           (int16_t)result->plies,
                           (uint16_t)node->child_count,
                           (uint8_t)result->counting,
                           (uint8_t)result->free_blocks,
                           result->met_pawn_mate,
                           result->needs_pawn_ban};
    for (int i = 0; i < node->child_count; i++)
        memcpy(&cached->children[i], (const char *)&node->children[i] + CACHED_AT, CACHED_BYTES);
    *child_cache_index(cache, tag) = cache->clock;
    cache->clock += (uint32_t)(sizeof *cached / CACHED_BYTES) + (uint32_t)node->child_count;
}

// Where the position may be, or NULL. The tag there decides, once the memory has come.
FORCE_INLINE const CachedNode *child_cache_fetch(const ChildCache *cache, uint64_t tag) {
    const uint32_t time = *child_cache_index(cache, tag);
    const CachedNode *cached = child_cache_at(cache, time);
    __builtin_prefetch(cached);
    __builtin_prefetch((const char *)cached + 64);
    return time != 0 && cache->clock - 1 - time < cache->words ? cached : NULL;
}

FORCE_INLINE void child_cache_restore(const CachedNode *cached, const TranspositionTable *table,
                                      Node *node) {
    node->result = (Result){.hand = cached->hand,
                            .plies = cached->plies,
                            .counting = cached->counting,
                            .free_blocks = cached->free_blocks,
                            .met_pawn_mate = cached->met_pawn_mate,
                            .needs_pawn_ban = cached->needs_pawn_ban};
    node->child_count = cached->child_count;
    for (int i = 0; i < node->child_count; i++) {
        Child *child = &node->children[i];
        memcpy((char *)child + CACHED_AT, &cached->children[i], CACHED_BYTES);
        child->key = node_key_after(node, child->move);
        __builtin_prefetch(chain_start(table, child->key));
        __builtin_prefetch(chain_bucket(table, child->key, 0));
    }
}
