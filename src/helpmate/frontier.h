// The state of a search. A level is the positions first reached in so many plies, each with the
// defender to move; only the start may have the attacker to move, and is then at ply -1.
#pragma once

#include "helpmate/crew.h"
#include "helpmate/packed.h"
#include "helpmate/paths.h"
#include "helpmate/request.h"
#include "helpmate/visited.h"

// A position of a level, as the way to it from the level before. It is packed only when it is
// expanded, so the widest level takes 16 bytes a position.
typedef struct {
    uint64_t key;
    uint32_t parent; // counted within its level
    MovePair moves;
} Link;

// What deepening has learned of a position: no mate takes fewer plies than the low byte of `data`,
// and the rest counts those that take so many. `check` is the key ^ `data`, which shows a torn one.
typedef struct {
    _Atomic uint64_t check, data;
} Bound;

typedef struct {
    Block links, ends; // of Link and of PathEnd: its share of what a loop over the level finds
    size_t link_count, end_count;
    uint64_t nodes; // not yet in the total
    char apart[64]; // from the next worker's cache line
} Worker;

typedef struct Frontier Frontier;

// The code that makes moves, which is compiled for two kinds of processor.
typedef struct {
    // Packs the level's positions, and links their children that are new. Gives up on seeing a
    // mate.
    CrewWork *expand;
    // Finds the level's positions that have a mate in `horizon` plies.
    CrewWork *deepen;
    // The number of mates in exactly `plies`, where no quicker one can be.
    uint64_t (*count_mates)(Frontier *frontier, Worker *worker, const Position *pos, int plies);
} Expander;
extern const Expander EXPANDER, EXPANDER_AVX2;

struct Frontier {
    const Rules *rules;
    Color attacker;
    const Expander *expander;
    Worker *workers;
    int threads;
    Crew *crew; // NULL while the search is small

    int plies, horizon;
    size_t width, parent_width;
    uint32_t first_node; // in `paths`
    Block links;         // the level
    Block parents;       // of Packed: the level before
    Block positions;     // of Packed: the level, as it is expanded
    Block twins;         // finds a position that two links of a new level share
    Block bounds;        // of Bound; empty until the levels outgrow the memory
    Visited visited;
    Paths paths;

    Limits limits;
    size_t memory;
    double started, reported;
    uint64_t poll_interval;
    _Atomic StopReason stop;
    atomic_bool has_mate, is_full;
    char apart[64];
    Allowance allowance;
    _Atomic uint64_t nodes;
};

// On failure it is stopped. It must be freed either way.
bool frontier_start(Frontier *frontier, const Position *pos, Color attacker,
                    const HelpmateRequest *request);
void frontier_free(Frontier *frontier);

typedef enum { LEVEL_ADVANCED, LEVEL_HAS_MATE, LEVEL_TOO_WIDE, LEVEL_STOPPED } Advance;

// Goes on to the next level, which may be empty. Otherwise the level stays.
Advance frontier_advance(Frontier *frontier);

// Gives up advancing, and frees what only that needs.
void frontier_settle(Frontier *frontier);

// Is there a mate so many plies past the level? There must be none sooner. All its ends are then
// the first worker's. False if stopped.
bool frontier_deepen(Frontier *frontier, int horizon);

// Adds the worker's nodes to the total, and looks at the limits.
void frontier_poll(Frontier *frontier, Worker *worker);
Progress frontier_progress(const Frontier *frontier);

static inline bool frontier_is_stopped(const Frontier *frontier) {
    return atomic_load_explicit(&frontier->stop, memory_order_relaxed) != STOP_NONE;
}

static inline void frontier_count_node(Frontier *frontier, Worker *worker) {
    if (++worker->nodes >= frontier->poll_interval)
        frontier_poll(frontier, worker);
}
