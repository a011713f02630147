// The state of one thread's df-pn search. The path lives on the heap, so no line is too long for
// the stack.
#pragma once

#include "search/style.h"
#include "search/table.h"
#include "search/trail.h"

// An open move of a position on the path. "Pick" is the number that the mover wants least (the
// proof number for the attacker); "load" is the other, which adds up over the moves.
typedef struct {
    uint64_t key;
    uint32_t pick, load;
    uint16_t first_pick, first_load; // the estimates, before any search
    Move move;
    uint8_t weight;      // on the proof number, in 64ths: see weight.h
    uint8_t later : 2;   // what is opened once this move is settled: see branch.h
    bool gives_back : 1; // the captured block returns to the defender
    bool visited;
    uint8_t visitors; // other threads that are searching it
    uint16_t landmark;
} Branch;

typedef struct {
    Position pos;
    Claim claim;
    Fact fact; // the verdict, or what the settled moves add up to so far
    Branch *branches;
    int branch_count, room;
    int current;
    uint64_t context; // see history.h
    uint64_t locale;  // see echo.h; 0 early in a search
    int replayed;     // see lap.h: the plies in a row, up to here, that the path had already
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

// See history.h. In sixteenths of a doubling.
typedef struct {
    int8_t proof, disproof;
} Correction;

enum { HISTORY_BITS = 15, PLAYED_BITS = 16 };

// See echo.h. The numbers are logarithms, in eighths of a doubling.
typedef struct {
    uint16_t tag;
    uint8_t proof, disproof;
} Echo;

enum { ECHOES_A_LINE = 16 };

enum { TRAFFIC_CELLS = 1 << 14 };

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
    const Style *styles, *style; // STYLES, except while one is fitted; and the one in use
    SearchPoll *poll;
    void *owner;
    uint64_t nodes, next_poll;
    uint64_t progress; // new positions and verdicts
    int uncounted_slots;
    uint32_t drag;        // the square root of the nodes spent on a hard problem, or 0
    uint32_t proof_floor; // see choice.h; it rises with the drag
    Traffic *traffic;     // while it works in a team
    unsigned settled_seen;
    uint64_t bar_salt; // in every key while some positions are barred: they are stored as no-mates
    bool has_history, has_echoes;
    bool root_attacking;
    bool too_deep;
    Frame *frames;
    const Frame *deepest; // during a poll
    Branch *branches;
    Ring ring;
    Echo *echoes;
    size_t echo_count; // a power of two
    size_t page_bytes;
    Trail trail;
    Correction history[1 << HISTORY_BITS];
    uint8_t played[1 << PLAYED_BITS]; // see lap.h
};

enum { MAX_BRANCHES = 1 << 18, RING_WORDS_AN_INDEX = 4 };

// Searches until the claim is settled or the poll ends it.
typedef Fact SearchFunction(Searcher *searcher, const Position *pos, bool attacking,
                            const Claim *claim);
SearchFunction dfpn_search, dfpn_search_avx2;
