// An answer as a tree of moves.
//
// A mate has the main line first, then each defence with its mate (変化) and every attacking move
// that is as quick. A no-mate has each try (紛れ) with one defence that refutes it.
//
// Whole trees of long problems are too big for anyone, so a position is followed up only once, and
// growth stops at a number of moves or of search nodes. The variations of the main line come first,
// then theirs, and so on; wherever something is missing the node says so.
#pragma once

#include "rules/record.h"
#include "search/solver.h"

enum { DEFAULT_TREE_MOVES = 10000, NO_MATE_AHEAD = -1 };

typedef struct {
    Goal goal; // LENGTH_ANY knows no "as quick", and gives no variations of a mate
    // Moves to play first, whose answer is wanted: legal, with the attacker's all checks.
    const Move *tried;
    int tried_count;
    const Solution *solution; // of the position after those, if it is at hand; else NULL
    bool line_only;           // no variations: just the mate, or the one defence that escapes
    int max_moves;            // 0 for DEFAULT_TREE_MOVES; a line once begun is always finished
} TreeRequest;

// About the position after a node's move.
typedef struct {
    int plies;      // to the mate, against the longest defence that counts; or NO_MATE_AHEAD
    NodeId same_as; // the node that has the same position and what follows it; or NO_NODE
    int futile;     // how many futile blocks (無駄合) are left out here
    bool cut;       // a bound or a limit was hit, so some moves from here may be missing
} TreeNote;

// Starts as {0}.
typedef struct {
    Record record;   // a mating line ends with ENDING_MATE, a refutation with ENDING_NO_MATE
    TreeNote *notes; // by node
    size_t note_capacity;
    Color attacker;
    NodeId top;            // the last tried move, or the root
    Verdict verdict;       // there
    bool within, shortest; // as in Solution
    int move_count;
    int cut_count; // nodes that are `cut`; 0 if the tree is whole
} Tree;

// Searches within the solver's current job. False only if out of memory.
bool tree_build(Tree *tree, Solver *solver, const Position *pos, Color attacker,
                const TreeRequest *request);
void tree_free(Tree *tree);
