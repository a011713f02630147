// The few side lines that explain a main line: the defences that matter (変化) and the checks that
// tempt (紛れ). doc/composing.md has the rules of choice.
#pragma once

#include "analysis/audit/main_line.h"

enum { SIDE_LINE_MOVES = 12 };

typedef struct {
    int played;                  // the main line's moves before it
    Move moves[SIDE_LINE_MOVES]; // of a long mate, only its start
    int count;
    // Of a mate:
    int plies;         // to its end, counted from the problem's position
    bool is_best_play; // else `plies` is only a bound
    bool has_spare;    // 駒余り
    FindingKind finding;
    int weight; // how much it matters
} SideLine;

// Starts as {0}; `lines` is to be freed.
typedef struct {
    SideLine *lines;
    int count;
    size_t capacity;
    int left_out; // defences that lose, and are not among `lines`
    int open;     // defences whose mate was not found within the limits
    bool failed;  // out of memory
} SideLines;

// `audit` is that of the line. Both leave their lines in the order of play.
void side_lines_find_defences(SideLines *found, const MainLine *line, const Audit *audit,
                              const BudgetedSolver *solver);

// Each ends with a defence after which it is proved that there is no mate.
void side_lines_find_tries(SideLines *found, const MainLine *line, const BudgetedSolver *solver);

// A mate of `count` moves that leaves the line after `played`.
SideLine side_line_of_mate(const MainLine *line, int played, const Move *moves, int count);

// For those two:

void side_lines_add(SideLines *found, SideLine side);

// Keeps the weightiest: `most` in all, and `most_at_ply` at one ply. A line that `is_like` one that
// is kept goes with it, and does not count. Returns how many are dropped.
int side_lines_choose(SideLines *found, int most, int most_at_ply,
                      bool (*is_like)(const SideLine *, const SideLine *));
