#include "analysis/solve/solve.h"

#include "analysis/solve/classical.h"
#include "analysis/solve/equal_lines.h"

void solve_problem(Solver *solver, const Position *pos, Color attacker, const SolveRequest *request,
                   Solution *solution) {
    solver_solve(solver, pos, attacker, &request->goal, solution);
    if (solution->verdict != VERDICT_MATE)
        return;
    choose_among_equal_lines(solver, pos, attacker, request->goal.length, solution);
    if (request->classical && request->goal.length == LENGTH_BOOK)
        guess_classical_line(solver, pos, attacker, request->stated_plies, solution);
}
