// The shortest paths from the start, as a graph whose nodes are numbered level by level. What leads
// to no node of the newest level is dropped from time to time.
#pragma once

#include "helpmate/block.h"
#include "rules/types.h"

// Two plies. Where the attacker starts, the first has no reply.
typedef struct {
    Move reply, check;
} MovePair;

typedef struct {
    uint32_t parent, child;
    MovePair moves;
} Edge;

// A node of the last level, and the number of mates that go on from it.
typedef struct {
    uint32_t node;
    uint64_t mates;
} PathEnd;

// Starts as {0}, and node 0 is the start.
typedef struct {
    Block edges; // in the order of their levels
    size_t count;
    Block mates; // through each edge, once paths_count() has run
} Paths;

// Makes room for edges from the newest level, whose nodes are those from `first` to below `end`.
bool paths_reserve(Paths *paths, Allowance *allowance, size_t more, uint32_t first, uint32_t end);

static inline void paths_add(Paths *paths, Edge edge) {
    ((Edge *)paths->edges.items)[paths->count++] = edge;
}

// The number of mates, or 0 if memory is short. It sorts `ends`, and no edge may be added after.
uint64_t paths_count(Paths *paths, Allowance *allowance, PathEnd *ends, size_t end_count,
                     uint32_t node_count);

// The edge by which the mate of that rank leaves the node. `rank` becomes its rank from there on.
Edge paths_follow(const Paths *paths, uint32_t node, uint64_t *rank);

void paths_free(Paths *paths, Allowance *allowance);

// The order of solutions: by origin, destination, and a promotion first.
static inline uint32_t move_order(Move move) {
    return (uint32_t)(move & (MOVE_PROMOTES - 1)) << 1 | !move_promotes(move);
}
