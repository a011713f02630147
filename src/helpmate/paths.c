#include "helpmate/paths.h"

#include "helpmate/request.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_EDGES = 1 << 14 };

static void mark(const Block *marks, uint32_t node, bool is_marked) {
    ((uint8_t *)marks->items)[node / 8] |= (uint8_t)(is_marked << node % 8);
}

static bool has_mark(const Block *marks, uint32_t node) {
    return ((const uint8_t *)marks->items)[node / 8] >> node % 8 & 1;
}

static void keep_paths_to(Paths *paths, const Block *marks) {
    Edge *edges = paths->edges.items;
    size_t kept = paths->count;
    for (size_t i = paths->count; i-- > 0;) {
        const Edge edge = edges[i];
        const bool is_kept = has_mark(marks, edge.child);
        mark(marks, edge.parent, is_kept);
        edges[kept - 1] = edge;
        kept -= is_kept;
    }
    paths->count -= kept;
    if (paths->count > 0)
        memmove(edges, edges + kept, paths->count * sizeof *edges);
}

bool paths_reserve(Paths *paths, Allowance *allowance, size_t more, uint32_t first, uint32_t end) {
    if ((paths->count + more) * sizeof(Edge) <= paths->edges.bytes)
        return true;
    Block marks = {0};
    if (paths->count >= FEW_EDGES && block_take(&marks, allowance, end / 8 + 1)) {
        for (uint32_t node = first; node < end; node++)
            mark(&marks, node, true);
        keep_paths_to(paths, &marks);
        block_free(&marks, allowance);
    }
    // With room to spare, so that the next sweep is paid for.
    const size_t spare = MAX(paths->count / 3, end / 64);
    return block_reserve(&paths->edges, allowance, (paths->count + more + spare) * sizeof(Edge),
                         paths->count * sizeof(Edge));
}

static uint64_t edge_order(const Edge *edge) {
    return (uint64_t)edge->parent << 32 | move_order(edge->moves.reply) << 16 |
           move_order(edge->moves.check);
}

static int compare_edges(const void *a, const void *b) {
    const uint64_t left = edge_order(a), right = edge_order(b);
    return (left > right) - (left < right);
}

static int compare_ends(const void *a, const void *b) {
    const PathEnd *x = a, *y = b;
    return (x->node > y->node) - (x->node < y->node);
}

static size_t first_edge_from(const Paths *paths, uint32_t node) {
    const Edge *edges = paths->edges.items;
    size_t low = 0;
    for (size_t high = paths->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (edges[middle].parent < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t mates_from(const Paths *paths, uint32_t node, const PathEnd *ends, size_t count) {
    const PathEnd *end = bsearch(&(PathEnd){node}, ends, count, sizeof *ends, compare_ends);
    if (end)
        return end->mates;
    const Edge *edges = paths->edges.items;
    const uint64_t *mates = paths->mates.items;
    uint64_t sum = 0;
    for (size_t i = first_edge_from(paths, node); i < paths->count && edges[i].parent == node; i++)
        sum = solutions_sum(sum, mates[i]);
    return sum;
}

uint64_t paths_count(Paths *paths, Allowance *allowance, PathEnd *ends, size_t end_count,
                     uint32_t node_count) {
    Block marks = {0};
    if (!block_take(&marks, allowance, node_count / 8 + 1))
        return 0;
    for (size_t i = 0; i < end_count; i++)
        mark(&marks, ends[i].node, true);
    keep_paths_to(paths, &marks);
    block_free(&marks, allowance);
    if (!block_reserve(&paths->mates, allowance, paths->count * sizeof(uint64_t), 0))
        return 0;

    Edge *edges = paths->edges.items;
    uint64_t *mates = paths->mates.items;
    qsort(ends, end_count, sizeof *ends, compare_ends);
    if (paths->count > 0)
        qsort(edges, paths->count, sizeof *edges, compare_edges);
    for (size_t i = paths->count; i-- > 0;)
        mates[i] = mates_from(paths, edges[i].child, ends, end_count);
    return mates_from(paths, 0, ends, end_count);
}

Edge paths_follow(const Paths *paths, uint32_t node, uint64_t *rank) {
    const uint64_t *mates = paths->mates.items;
    size_t i = first_edge_from(paths, node);
    for (; *rank >= mates[i]; i++)
        *rank -= mates[i];
    return ((const Edge *)paths->edges.items)[i];
}

void paths_free(Paths *paths, Allowance *allowance) {
    block_free(&paths->edges, allowance);
    block_free(&paths->mates, allowance);
}
