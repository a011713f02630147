// The positions of a brinkmate search, and what is known of each. A position here costs a call of
// the mate solver at the least, so all are kept, with their moves.
#pragma once

#include "base/key_index.h"
#include "search/solver.h"

// Lengths run to the move that makes the brinkmate, so a mate by checks has one below 0.
enum { MATE_PLIES = -1, NOT_REFUTED = -3 };

typedef struct {
    uint32_t proof, disproof;
} ProofNumbers;

// Numbers stay within the first.
enum { LARGEST = 1 << 30, SETTLED };

static inline uint32_t capped(uint64_t number) {
    return (uint32_t)MIN(number, (uint64_t)LARGEST);
}

// It grows a little slower than the nodes, as the largest estimates are the least sure.
static inline uint32_t number_of_cost(int cost) {
    enum { STEEPNESS = 13 }; // in sixteenths
    const uint32_t bits = MIN((uint32_t)MAX(cost, 0) * STEEPNESS / 16, 26U * COST_DOUBLING);
    return (COST_DOUBLING + bits % COST_DOUBLING) << bits / COST_DOUBLING;
}

static inline ProofNumbers numbers_from(Costs costs) {
    return (ProofNumbers){number_of_cost(costs.proof), number_of_cost(costs.disproof)};
}

typedef struct {
    Move move;
    int32_t win;
} WinLink;

// A proof that the attacker wins. It never changes, and links only to older ones.
typedef struct {
    Hand hand;  // the proof hand (証明駒)
    int plies;  // at most this many, if a piece that is given away in time is free
    int strict; // at most this many, with every defence counted
    // The attacker's move; or each defence, but for those that are mated by checks.
    size_t first_link;
    int link_count;
} Win;

typedef struct {
    int32_t node; // NO_ITEM until the move is tried
    bool checks;
    bool gives_back; // it takes a piece that was given away, and returns it
    Move move;       // NO_MOVE once it is known to lose, with nothing left to record
    Costs costs;
} BrinkEdge;

// What sets a node apart from others with its position. After a defence that gives a piece away it
// is 1 + that square, and ROLE_BLOCK if the defence was a block.
enum { ROLE_PLAIN, ROLE_BLOCK = 128, ROLE_NEEDS_NO_THREAT = 256 };

typedef struct {
    Hand hand;   // the attacker's
    Hand needed; // the proof hand of the threat, and of the replies that have no edge any more
    BrinkEdge *edges;
    ProofNumbers numbers[2]; // with no bound, and within `numbered_plies`
    ProofNumbers first;      // before its moves are searched, or 0
    uint32_t effort;         // spent on `mate`
    uint32_t counter_effort; // spent on the defender's own mate
    uint32_t steps;
    int32_t id;
    int32_t win, strict_win; // the quickest by each count, or NO_ITEM
    int32_t assumption;      // its place among the assumptions, or NO_ITEM
    int16_t refuted;         // there is no win within so many plies
    int16_t numbered_plies;
    int16_t book_plies, book_refuted, judged_plies; // see length.c
    Move book_move;
    uint16_t edge_count, role;
    Costs mate_costs;     // as the solver left them
    uint8_t counter_cost; // likewise, of the defender's own mate
    uint8_t mate;         // a Verdict: has the attacker a mate by checks, if need be after a pass?
    bool is_expanded;
} BrinkNode;

// Starts as {0}.
typedef struct {
    KeyIndex boards;
    BrinkNode **nodes;
    Win *wins;
    WinLink *links;
    size_t win_count, link_count, node_capacity, win_capacity, link_capacity;
    size_t edge_bytes;
} BrinkGraph;

// Finds or adds the node. NULL if out of memory.
BrinkNode *graph_node(BrinkGraph *graph, const Position *pos, Color attacker, int role);

// Takes over what is known of the same board with other hands (優越関係).
void graph_recall(const BrinkGraph *graph, BrinkNode *node);

// The node's hand must cover the win's.
void graph_offer_win(const BrinkGraph *graph, BrinkNode *node, int32_t id);

// These are false if out of memory.
bool graph_add_win(BrinkGraph *graph, BrinkNode *node, Win win, const WinLink *links);
bool graph_set_edges(BrinkGraph *graph, BrinkNode *node, const BrinkEdge *edges, int count);

// The node can be expanded again.
void graph_drop_edges(BrinkGraph *graph, BrinkNode *node);

size_t graph_bytes(const BrinkGraph *graph);
void graph_free(BrinkGraph *graph);

static inline bool graph_wins_within(const BrinkGraph *graph, const BrinkNode *node, int plies) {
    return node->win != NO_ITEM && graph->wins[node->win].plies <= plies;
}

static inline WinLink graph_link(const BrinkGraph *graph, int32_t win, int index) {
    return graph->links[graph->wins[win].first_link + (size_t)index];
}
