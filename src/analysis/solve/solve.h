// Solving a problem as `solve` does: the solver's line, with the choices that need an audit made.
// Whatever shows a user a problem's answer comes here, so that all of them show the same one.
#pragma once

#include "search/solver.h"

// {0} asks for the book line.
typedef struct {
    Goal goal;
    bool classical;   // guess which line an Edo composer meant, though a variation be longer
    int stated_plies; // for that guess, the length that the source gives; 0 or less if none
} SolveRequest;

// Within the solver's running job. A limit, or lack of memory, leaves the best line so far.
void solve_problem(Solver *solver, const Position *pos, Color attacker, const SolveRequest *request,
                   Solution *solution);
