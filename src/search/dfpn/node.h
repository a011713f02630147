// A position that is being searched, with the moves that are still open.
#pragma once

#include "search/dfpn/child.h"

typedef struct {
    Position pos;
    Query query;
    Result result; // the verdict, or what the settled children add up to so far
    Child *children;
    int child_count;
    int oldest_dependency; // of anything found below it: see repetition.h
} Node;

FORCE_INLINE uint64_t node_key_after(const Node *node, Move move) {
    return key_after(&node->pos, node->query.key, move);
}

FORCE_INLINE Query node_query_after(const Node *node, bool attacking, const Child *child) {
    return query_after(&node->pos, node->query, attacking, child);
}
