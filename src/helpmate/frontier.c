#include "helpmate/frontier.h"

#include "base/clock.h"

#include <stdlib.h>

enum {
    POLL_NODES = 1024,
    NODES_ALONE = 4096, // a smaller search is over before threads would pay
    LEAST_BATCH = 4,
    MOST_BATCH = 64,
    BATCHES_A_THREAD = 8,
    PREFETCH_AHEAD = 12,
};

static const Expander *fastest_expander(void) {
#ifdef HAVE_AVX2_SEARCH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return &EXPANDER_AVX2;
#endif
    return &EXPANDER;
}

bool frontier_start(Frontier *frontier, const Position *pos, Color attacker,
                    const HelpmateRequest *request) {
    const uint64_t most_nodes = request->limits.nodes;
    *frontier = (Frontier){
        .rules = pos->rules,
        .attacker = attacker,
        .expander = fastest_expander(),
        .workers = calloc((size_t)request->threads, sizeof(Worker)),
        .plies = pos->turn == attacker ? -1 : 0,
        .width = 1,
        .parent_width = 1,
        .limits = request->limits,
        .memory = request->memory,
        .started = clock_seconds(),
        .poll_interval = most_nodes ? MIN(most_nodes, POLL_NODES) : POLL_NODES,
        .allowance = request->memory,
    };
    frontier->threads = frontier->workers ? request->threads : 0;
    Allowance *allowance = &frontier->allowance;
    if (!frontier->workers || !block_reserve(&frontier->links, allowance, sizeof(Link), 0) ||
        !block_reserve(&frontier->parents, allowance, sizeof(Packed), 0) ||
        !visited_reserve(&frontier->visited, allowance, 1)) {
        frontier->stop = STOP_MEMORY;
        return false;
    }
    *(Packed *)frontier->parents.items = packed_of(pos);
    *(Link *)frontier->links.items = (Link){0};
    visited_add(&frontier->visited, key_of(pos->board_key, pos->hand[attacker]));
    return true;
}

void frontier_settle(Frontier *frontier) {
    Allowance *allowance = &frontier->allowance;
    block_free(&frontier->visited.slots, allowance);
    block_free(&frontier->positions, allowance);
    block_free(&frontier->twins, allowance);
    for (int i = 0; i < frontier->threads; i++)
        block_free(&frontier->workers[i].links, allowance);
}

void frontier_free(Frontier *frontier) {
    Allowance *allowance = &frontier->allowance;
    crew_free(frontier->crew);
    frontier_settle(frontier);
    block_free(&frontier->links, allowance);
    block_free(&frontier->parents, allowance);
    block_free(&frontier->bounds, allowance);
    paths_free(&frontier->paths, allowance);
    for (int i = 0; i < frontier->threads; i++)
        block_free(&frontier->workers[i].ends, allowance);
    free(frontier->workers);
}

Progress frontier_progress(const Frontier *frontier) {
    const double used = (double)(frontier->memory - atomic_load(&frontier->allowance));
    return (Progress){atomic_load(&frontier->nodes), clock_seconds() - frontier->started,
                      (int)(1000 * used / (double)frontier->memory), .plies = -1};
}

void frontier_poll(Frontier *frontier, Worker *worker) {
    const Limits *limits = &frontier->limits;
    atomic_fetch_add(&frontier->nodes, worker->nodes);
    worker->nodes = 0;
    const Progress progress = frontier_progress(frontier);
    if (limits->stop && atomic_load(limits->stop))
        frontier->stop = STOP_REQUESTED;
    else if (limits->nodes && progress.nodes >= limits->nodes)
        frontier->stop = STOP_NODES;
    else if (limits->seconds > 0 && progress.seconds >= limits->seconds)
        frontier->stop = STOP_TIME;
    if (worker == frontier->workers && limits->on_progress &&
        progress.seconds >= frontier->reported + 0.1) {
        frontier->reported = progress.seconds;
        limits->on_progress(&progress, limits->context);
    }
}

static void run_over_level(Frontier *frontier, CrewWork *work, size_t least_batch) {
    const size_t width = frontier->width;
    if (!frontier->crew && frontier->threads > 1 && frontier->nodes + width >= NODES_ALONE)
        frontier->crew = crew_new(frontier->threads, frontier);
    if (frontier->crew && width > least_batch) {
        const size_t share = width / (BATCHES_A_THREAD * (size_t)frontier->threads);
        crew_run(frontier->crew, work, width, MIN(MAX(share, least_batch), MOST_BATCH));
        return;
    }
    for (size_t begin = 0; begin < width; begin += MOST_BATCH)
        work(frontier, 0, begin, MIN(begin + MOST_BATCH, width));
}

// Returns the number of slots in `twins`, a power of two, or 0 if the next level does not fit.
static size_t reserve_next_level(Frontier *frontier) {
    Allowance *allowance = &frontier->allowance;
    size_t count = 0;
    for (int i = 0; i < frontier->threads; i++)
        count += frontier->workers[i].link_count;
    size_t slots = 16;
    while (slots < 3 * count)
        slots *= 2;
    const uint32_t end = frontier->first_node + (uint32_t)frontier->width;
    const bool fits =
        count < UINT32_MAX - end &&
        block_reserve(&frontier->twins, allowance, slots * sizeof(uint32_t), 0) &&
        block_reserve(&frontier->links, allowance, count * sizeof(Link),
                      frontier->width * sizeof(Link)) &&
        paths_reserve(&frontier->paths, allowance, count, frontier->first_node, end) &&
        visited_reserve(&frontier->visited, allowance, count);
    return fits ? slots : 0;
}

// Every link becomes an edge, and the first to reach a position stands for it in the new level.
static void gather_next_level(Frontier *frontier, size_t slots) {
    uint32_t *twins = memset(frontier->twins.items, 0, slots * sizeof *twins);
    Link *level = frontier->links.items;
    const uint32_t first_parent = frontier->first_node;
    const uint32_t first_child = first_parent + (uint32_t)frontier->width;
    Visited visited = frontier->visited;
    Paths paths = frontier->paths;
    uint32_t width = 0;
    for (int i = 0; i < frontier->threads; i++) {
        const Link *links = frontier->workers[i].links.items;
        const size_t count = frontier->workers[i].link_count;
        for (size_t j = 0; j < count; j++) {
            const uint64_t coming = links[MIN(j + PREFETCH_AHEAD, count - 1)].key;
            __builtin_prefetch(visited_home(&visited, coming), 1);
            __builtin_prefetch(&twins[coming & (slots - 1)], 1);
            const Link link = links[j];
            size_t slot = link.key & (slots - 1);
            while (twins[slot] && level[twins[slot] - 1].key != link.key)
                slot = (slot + 1) & (slots - 1);
            if (!twins[slot]) {
                level[width++] = link;
                twins[slot] = width;
                visited_add(&visited, link.key);
            }
            paths_add(&paths, (Edge){first_parent + link.parent, first_child + twins[slot] - 1,
                                     link.moves});
        }
    }
    frontier->visited = visited;
    frontier->paths = paths;
    frontier->first_node = first_child;
    frontier->parent_width = frontier->width;
    frontier->width = width;
}

Advance frontier_advance(Frontier *frontier) {
    if (!block_reserve(&frontier->positions, &frontier->allowance, frontier->width * sizeof(Packed),
                       0))
        return LEVEL_TOO_WIDE;
    for (int i = 0; i < frontier->threads; i++)
        frontier->workers[i].link_count = 0;
    run_over_level(frontier, frontier->expander->expand, LEAST_BATCH);
    if (frontier_is_stopped(frontier))
        return LEVEL_STOPPED;
    if (frontier->has_mate)
        return LEVEL_HAS_MATE;
    const size_t slots = frontier->is_full ? 0 : reserve_next_level(frontier);
    if (slots == 0)
        return LEVEL_TOO_WIDE;
    gather_next_level(frontier, slots);
    const Block expanded = frontier->positions;
    frontier->positions = frontier->parents;
    frontier->parents = expanded;
    frontier->plies += 2;
    return LEVEL_ADVANCED;
}

bool frontier_deepen(Frontier *frontier, int horizon) {
    frontier->horizon = horizon;
    run_over_level(frontier, frontier->expander->deepen, horizon > 0 ? 1 : MOST_BATCH);
    Worker *first = frontier->workers;
    for (const Worker *other = first + 1; other < first + frontier->threads; other++) {
        const size_t had = first->end_count * sizeof(PathEnd);
        const size_t more = other->end_count * sizeof(PathEnd);
        if (!block_reserve(&first->ends, &frontier->allowance, had + more, had)) {
            frontier->stop = STOP_MEMORY;
        } else if (more > 0) {
            memcpy((char *)first->ends.items + had, other->ends.items, more);
            first->end_count += other->end_count;
        }
    }
    return first->end_count > 0 && !frontier_is_stopped(frontier);
}
