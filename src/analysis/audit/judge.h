// Judging one move that could be played in place of the line's next, after `played` moves. A call
// that returns a bool is false, with the reason in `finding`, if the effort was not enough.
// FINDING_NONE is the usual result.
#pragma once

#include "analysis/audit/likeness.h"

// Nodes for each question about how an answer differs from the main line.
enum { LIKENESS_EFFORT = 200000 };

bool judge_check(const MainLine *line, const BudgetedSolver *solver, int played, Move check,
                 Finding *finding);
bool judge_defence(const MainLine *line, const BudgetedSolver *solver, int played, Move reply,
                   Finding *finding);

// For judging a submitted answer: the finding if the check is a 非限定 or a 手順前後, and else {0}.
// A new mate on the way is the composer's fault and not the answer's, so none is looked for.
Finding judge_form(const MainLine *line, const BudgetedSolver *solver, int played, Move check);

// For judge_check():

// `form` is a whole mate that stands in for the line from its ply `first` up to `end`, and lags
// behind it by `delay`. Does the attacker have a cook there that the line does not have? If so,
// TRUTH_YES, with a finding about the form's move at `ply`.
Truth judge_new_mate(const MainLine *line, const BudgetedSolver *solver, const Variation *form,
                     int first, int end, int delay, int ply, Finding *cook);

// For a check that is known to mate, with which `path` ends. It is a cook unless the defender can
// force the play back into the line. A cook that is already in `finding` is kept if it stands.
bool judge_return(const MainLine *line, const BudgetedSolver *solver, Variation *path,
                  Finding *finding);
