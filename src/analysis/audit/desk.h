// Many small jobs, on one thread or several, under one set of limits.
#pragma once

#include "analysis/audit/findings.h"

typedef struct {
    Limits limits;
    double started, next_report;
    _Atomic uint64_t nodes;
    _Atomic StopReason stop;
} Budget;

// One thread's means of asking.
typedef struct {
    Budget *budget;
    Solver *solver;
    Color attacker;
    bool reports;    // progress, which only the caller's thread may do
    uint64_t effort; // nodes for one question; 0 for as many as the budget has
} Desk;

void budget_begin(Budget *budget, const Limits *limits);

// What the whole budget has used.
Progress desk_progress(const Desk *desk);

Desk desk_with_effort(const Desk *desk, uint64_t effort);

// Once the budget is spent, these still give what the table knows.
Answer desk_ask(const Desk *desk, const Position *pos, Question question);
Verdict desk_mates(const Desk *desk, const Position *pos);
Verdict desk_mates_within(const Desk *desk, const Position *pos, int plies); // as books count

// The book line. Returns whether the work was finished; if not, there may still be a line.
bool desk_solve(const Desk *desk, const Position *pos, Solution *solution);

// Adds to `path` a mate that the question has proved, for when desk_solve() cannot give it.
// False if the table has lost part of it, and the effort was not enough to find that again.
bool desk_follow_mate(const Desk *desk, const Position *pos, Question question, Path *path);

// Adds the book line, or the best at hand, for a position that is known to be a mate. Returns its
// length against the longest defence, or ANY_PLIES if that was not measured.
int desk_add_mate(const Desk *desk, const Position *pos, Path *path);
