// The line under audit, and what it is compared with.
#pragma once

#include "analysis/audit/findings.h"
#include "analysis/budget.h"

// Starts as {0}.
typedef struct MainLine {
    Color attacker;
    int plies;
    Move *moves;
    Position *positions; // before each move, and after the last
    bool classical;
    // A form of another line, such as follows a 非限定, is examined as a line of its own.
    const struct MainLine *parent;
    int delay;     // how many plies it lags behind the parent
    int last_turn; // the moves before its parent's last check, or else its own
    int depth;     // how many lines lie above it
} MainLine;

// Keeps `classical`. False if memory is short.
bool main_line_set(MainLine *line, const Position *pos, Color attacker, const Move *moves,
                   int count);
void main_line_free(MainLine *line);

static inline Hand main_line_spare(const MainLine *line) {
    return line->positions[line->plies].hand[line->attacker];
}

// Sets `path` to the line's first `played` moves and then `move`. Returns the position after them.
Position main_line_branch(const MainLine *line, int played, Move move, Variation *path);

// Ends `path`, which has come to the position after `played` moves of the line, with the rest.
Finding main_line_rejoined(const MainLine *line, int played, FindingKind kind, int ply,
                           Variation *path);

// Is every attacking move a check, and the end a mate? If not, `finding` is a bad line, or is
// undecided.
bool main_line_is_well_formed(const MainLine *line, const BudgetedSolver *solver, bool breaks_off,
                              Finding *finding);
