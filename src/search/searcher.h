// The state of one thread's df-pn search. The path lives on the heap, so no line is too long for
// the stack.
#pragma once

#include "search/table.h"
#include "search/trail.h"

#ifdef TUNE
extern uint32_t P[64];
extern long ST[16];
#define STAT(i) ST[i]++
#else
#define STAT(i) (void)0
// The search's weights.
static const uint32_t P[64] = {
    [0] = 16,    [1] = 16,   [2] = 16,    [3] = 16,    [4] = 2,     [5] = 2,     [6] = 16,
    [7] = 16,    [8] = 0,    [9] = 4,     [10] = 1,    [11] = 4,    [12] = 32,   [13] = 12,
    [14] = 20,   [15] = 20,  [16] = 12,   [19] = 32,   [26] = 16,   [27] = 20,   [28] = 16,
    [29] = 8,    [30] = 8,   [31] = 8,    [32] = 16,   [33] = 0,    [34] = 8,    [35] = 28,
    [36] = 28,   [37] = 28,  [38] = 28,   [40] = 0,    [41] = 1,    [42] = 4,    [43] = 16,
    [44] = 4,    [45] = 256, [46] = 1000, [47] = 2,    [48] = 16,   [49] = 200,  [50] = 100,
    [54] = 1500, [55] = 800, [57] = 16,   [58] = 32,   [59] = 32,   [60] = 6,    [20] = 3,
    [21] = 30,   [22] = 2,   [23] = 12,   [40] = 1,    [0] = 6,     [1] = 63,    [2] = 34,
    [3] = 46,    [4] = 2,    [5] = 4,     [6] = 27,    [7] = 25,    [9] = 14,    [13] = 4,
    [14] = 6,    [15] = 79,  [16] = 14,   [19] = 33,   [26] = 4,    [27] = 22,   [28] = 26,
    [29] = 5,    [30] = 25,  [31] = 1,    [32] = 13,   [34] = 5,    [35] = 30,   [36] = 27,
    [37] = 26,   [38] = 28,  [54] = 2477, [55] = 1950, [57] = 37,   [58] = 12,   [59] = 21,
    [60] = 4,    [0] = 6,    [1] = 43,    [2] = 23,    [3] = 46,    [4] = 2,     [5] = 4,
    [6] = 19,    [7] = 27,   [9] = 13,    [13] = 5,    [14] = 8,    [15] = 90,   [16] = 17,
    [19] = 31,   [26] = 5,   [27] = 17,   [28] = 22,   [29] = 5,    [30] = 17,   [31] = 1,
    [32] = 11,   [34] = 5,   [35] = 30,   [36] = 26,   [37] = 26,   [38] = 27,   [54] = 2281,
    [55] = 1791, [57] = 35,  [58] = 12,   [59] = 21,   [60] = 5,    [45] = 1024, [49] = 600,
    [47] = 0,    [50] = 10,  [24] = 1,    [25] = 0,    [56] = 10,   [42] = 4,    [45] = 256,
    [46] = 300,  [25] = 150, [56] = 8,    [42] = 8,    [25] = 1000, [56] = 16,   [42] = 4,
    [46] = 600,  [25] = 200, [24] = 200,  [56] = 16,   [42] = 4,    [46] = 400,  [25] = 300,
    [24] = 4000, [41] = 1,
};
#endif

// An open move of a position on the path. "Pick" is the number that the mover wants least (the
// proof number for the attacker); "load" is the other, which adds up over the moves.
typedef struct {
    uint64_t key;
    uint32_t pick, load;

    uint16_t first_pick, first_load; // the estimates, before any search
    Move move;
    uint8_t later;   // what is opened once this move is settled: see branch.h
    bool gives_back; // the captured block returns to the defender
    bool visited;
    uint8_t crowding; // `pick` counts this many times over UNCROWDED
} Branch;

enum { UNCROWDED = 4 };

typedef struct {
    Position pos;
    Claim claim;
    Fact fact; // the verdict, or what the settled moves add up to so far
    Branch *branches;
    int branch_count, room;
    int current;
    uint64_t context;
    uint32_t pick_limit, load_limit;
    int assumption;   // its index on the trail
    int oldest_lean;  // the first assumption that anything found below it leans on
    bool marked;      // in the traffic
    bool provisional; // `fact` leans on an assumption
    uint64_t nodes_before, progress_before;
} Frame;

// See snapshot.h.
typedef struct {
    uint64_t *data;
    uint32_t *index;
    uint32_t words; // a power of two
    uint32_t clock; // words written
} Ring;

// See history.h.
typedef struct {
    int8_t proof, disproof;
} Correction;

enum { HISTORY_BITS = 15 };

enum { TRAFFIC_CELLS = 1 << 15 };

// See traffic.h.
typedef struct {
    _Atomic uint8_t visitors[TRAFFIC_CELLS];
    _Atomic unsigned settled; // how often a position was settled with another thread inside
} Traffic;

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
    Traffic *traffic; // while it works in a team
    unsigned settled_seen;
    uint64_t bar_salt; // in every key while some positions are barred: they are stored as no-mates
    bool has_history;
    bool root_attacking;
    bool too_deep;
    Frame *frames;
    const Frame *deepest; // during a poll
    Branch *branches;
    Ring ring;
    size_t page_bytes;
    Trail trail;
    Correction history[1 << HISTORY_BITS];
};

enum { MAX_BRANCHES = 1 << 18, RING_WORDS_AN_INDEX = 4 };

// Searches until the claim is settled or the poll ends it.
typedef Fact SearchFunction(Searcher *searcher, const Position *pos, bool attacking,
                            const Claim *claim);
SearchFunction dfpn_search, dfpn_search_avx2;
