// One thread's df-pn search, and the state that it is made of. The path lives on the heap, so no
// line is too long for the stack.
#pragma once

#include "search/dfpn/child_cache.h"
#include "search/dfpn/children.h"
#include "search/dfpn/thresholds.h"
#include "search/heuristics/heuristics.h"

// A step of the path. Only dfpn.c changes it.
typedef struct {
    Node node;
    MoveContext context;
    Thresholds thresholds;
    int current;        // the child that is being searched
    int child_capacity; // the next frame's children come after so many
    int assumption;     // its index in the repetition stack
    bool announced;     // to the other threads
    uint64_t nodes_before, progress_before;
} Frame;

typedef struct Searcher Searcher;

// Called once `nodes` reaches `next_poll`; true ends the search.
typedef bool SearchPoll(Searcher *searcher);

struct Searcher {
    // Set by its owner.
    SearchPoll *poll;
    void *owner;
    uint64_t nodes, next_poll;
    const Parameters *parameter_sets; // PARAMETER_SETS, except while one is fitted
    uint32_t floor_scale;             // the square root of the nodes spent on a hard problem, or 0

    // Read by its owner.
    Frame *frames;
    const Frame *deepest; // during a poll
    bool root_attacking;
    bool too_deep;

    uint64_t progress;    // new positions and verdicts
    uint32_t proof_floor; // see thresholds.h
    unsigned settled_seen;
    Child *children;
    size_t page_bytes;
    TableWriter writer;
    ChildCache cache;
    Knowledge knowledge;
    Heuristics heuristics;
};

enum { MAX_CHILDREN = 1 << 18 };

// `memory` is what it may use beside the table. NULL if out of memory.
Searcher *searcher_new(TranspositionTable *table, size_t memory, SearchPoll *poll, void *owner);
void searcher_free(Searcher *searcher);

// Forgets all that it has learned. The table is not touched.
void searcher_forget(Searcher *searcher);

// Searches until the query is settled or the poll ends it.
typedef Result SearchFunction(Searcher *searcher, const Position *pos, bool attacking,
                              const Query *query);
SearchFunction dfpn_search, dfpn_search_avx2;

// The copy of the search that suits this processor. All search the same nodes.
SearchFunction *fastest_search(void);
