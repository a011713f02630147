// The moves beside the main line that have spoilt a diagram. One of them spoils most of the
// diagrams that are tried next, and is far cheaper to judge than all that an audit must (killer
// heuristic).
#pragma once

#include "analysis/audit/main_line.h"

enum { MAX_KILLERS = 32 };

typedef struct {
    int played; // the plies of the line before it
    Move move;
    int kills;
} Killer;

// Starts as {0}. The one with most kills comes first.
typedef struct {
    Killer list[MAX_KILLERS];
    int count;
} Killers;

typedef enum { FLAW_UNKNOWN, FLAW_FOUND, FLAW_NONE } Flaw;

// Adds the moves that make the audit's problem unsound.
void killers_learn(Killers *killers, const Audit *audit);

// Does the move make this line unsound, as an audit would judge it?
Flaw killer_judge(Killer killer, const MainLine *line, const BudgetedSolver *solver);

// Does any of them?
Flaw killers_judge(Killers *killers, const MainLine *line, const BudgetedSolver *solver);
