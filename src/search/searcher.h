// The state of one thread's df-pn search. The path lives on the heap, so no line is too long for
// the stack.
#pragma once

#include "search/table.h"
#include "search/trail.h"

#ifdef TUNE
extern uint32_t P[64];
#else
// The search's weights.
static const uint32_t P[64] = {
    [0] = 16,   [1] = 16,    [2] = 16,  [3] = 16,  [4] = 0,    [5] = 1,    [6] = 4,   [7] = 4,
    [8] = 0,    [9] = 1,     [10] = 1,  [11] = 4,  [12] = 32,  [13] = 16,  [14] = 16, [15] = 16,
    [16] = 16,  [17] = 0,    [18] = 1,  [19] = 32, [20] = 4,   [21] = 8,   [22] = 4,  [23] = 8,
    [24] = 4,   [25] = 4,    [26] = 12, [27] = 8,  [28] = 16,  [29] = 8,   [30] = 8,  [31] = 4,
    [32] = 16,  [33] = 0,    [34] = 8,  [40] = 0,  [41] = 1,   [42] = 4,   [43] = 16, [44] = 4,
    [45] = 256, [46] = 1000, [47] = 2,  [48] = 16, [49] = 200, [50] = 100,
};
#endif

// An open move of a position on the path. "Pick" is the number that the mover wants least (the
// proof number for the attacker); "load" is the other, which adds up over the moves.
typedef struct {
    uint64_t key;
    uint32_t pick, load;
    uint16_t first_pick, first_load; // the estimates, before any search
    Move move;
    uint8_t later;   // what is opened once this move is settled: see expand.h
    bool gives_back; // the captured block returns to the defender
    bool visited;
} Branch;

typedef struct {
    Position pos;
    Claim claim;
    Fact fact; // the verdict, or what the settled moves add up to so far
    Branch *branches;
    int branch_count, room;
    int current;
    uint32_t pick_limit, load_limit;
    int assumption;   // its index on the trail
    int oldest_lean;  // the first assumption that anything found below it leans on
    bool provisional; // `fact` leans on an assumption
    uint64_t nodes_before, progress_before;
} Frame;

typedef struct Searcher Searcher;

// Called every few hundred nodes; true ends the search.
typedef bool SearchPoll(Searcher *searcher);

struct Searcher {
    Table *table;
    SearchPoll *poll;
    void *owner;
    uint64_t nodes, next_poll;
    uint64_t progress; // new positions and verdicts
    int uncounted_slots;
    int style;         // 0, or which helper thread this is
    uint64_t bar_salt; // in every key while some positions are barred: they are stored as no-mates
    bool root_attacking;
    bool too_deep;
    Frame *frames;
    Branch *branches;
    size_t page_bytes;
    Trail trail;
};

enum { MAX_BRANCHES = 1 << 18 };

// Searches until the claim is settled or the poll ends it.
typedef Fact SearchFunction(Searcher *searcher, const Position *pos, bool attacking,
                            const Claim *claim);
SearchFunction dfpn_search, dfpn_search_avx2;
