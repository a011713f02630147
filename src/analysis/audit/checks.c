// The attacker's other checks (紛れ). One that mates is a cook (余詰) unless something excuses it.

#include "analysis/audit/example.h"
#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "rules/legality.h"

#include <stdlib.h>

// A 非限定 within the play after a 非限定 is examined too, but a line of this depth has its own
// taken on trust: their number multiplies.
enum { MAX_FORM_DEPTH = 2 };

// TRUTH_YES, with the finding, if the check makes the line unsound.
static Truth find_flaw(const MainLine *line, const BudgetedSolver *solver, int played, Move check,
                       Finding *flaw) {
    if (!judge_check(line, solver, played, check, flaw))
        return TRUTH_UNKNOWN;
    if (finding_grade(flaw, line->plies, line->classical) == GRADE_UNSOUND)
        return TRUTH_YES;
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that a whole finding was replaced
    free(flaw->line);
    return TRUTH_NO;
}

// A flaw is reported where it arises: does the form's parent have this one too?
static Truth parent_has_flaw(const MainLine *form, const BudgetedSolver *solver, int played,
                             Move check) {
    // After a loop this may be the very check that is being judged, so it goes no deeper than the
    // form.
    MainLine parent = *form->parent;
    parent.depth = form->depth;
    const MainLine *line = &parent;
    const int own = played - form->delay;
    const Position *pos = &line->positions[own];
    Move checks[MAX_SQUARES];
    const int count = move_counterparts(&form->positions[played], check, pos, checks);
    Truth truth = TRUTH_NO;
    for (int i = 0; i < count; i++) {
        if (checks[i] == line->moves[own] || !move_is_legal(pos, checks[i]) ||
            !move_gives_check(pos, checks[i]))
            continue;
        Finding flaw;
        const Truth found = find_flaw(line, solver, own, checks[i], &flaw);
        if (found == TRUTH_YES) {
            free(flaw.line);
            return found;
        }
        truth = found == TRUTH_UNKNOWN ? found : truth;
    }
    return truth;
}

static Truth find_new_flaw(const MainLine *form, const BudgetedSolver *solver, int played,
                           Finding *flaw) {
    Move checks[MAX_MOVES];
    const int count = legal_checks(&form->positions[played], checks);
    bool is_open = false;
    for (int i = 0; i < count; i++) {
        if (checks[i] == form->moves[played])
            continue;
        const Truth found = find_flaw(form, solver, played, checks[i], flaw);
        is_open |= found == TRUTH_UNKNOWN;
        if (found != TRUTH_YES)
            continue;
        const Truth is_old = parent_has_flaw(form, solver, played, checks[i]);
        if (is_old == TRUTH_NO)
            return TRUTH_YES;
        is_open |= is_old == TRUTH_UNKNOWN;
        free(flaw->line);
    }
    return is_open ? TRUTH_UNKNOWN : TRUTH_NO;
}

// In 2k1B/3gK/3+S1/P4/5/5 b, 1a2b+ can go on as 1a2b does; but after 3a4a the horse also mates
// from 3b, where the bishop cannot go.
Truth judge_new_mate(const MainLine *line, const BudgetedSolver *solver, const Variation *form,
                     int first, int end, int delay, int ply, Finding *cook) {
    end = MIN(end, line->last_turn + delay);
    if (first >= end || line->depth >= MAX_FORM_DEPTH)
        return TRUTH_NO;
    MainLine child = {.classical = line->classical};
    if (!main_line_set(&child, line->positions, line->attacker, form->moves, form->count)) {
        solver->budget->stop = STOP_MEMORY;
        return TRUTH_UNKNOWN;
    }
    child.parent = line;
    child.delay = delay;
    child.last_turn = line->last_turn + delay;
    child.depth = line->depth + 1;
    Truth truth = TRUTH_NO;
    for (int played = end - 1; played >= first && truth != TRUTH_YES; played--) {
        if (child.positions[played].turn != line->attacker)
            continue;
        Finding flaw;
        const Truth found = budget_stop(solver) == STOP_NONE
                                ? find_new_flaw(&child, solver, played, &flaw)
                                : TRUTH_UNKNOWN;
        truth = found == TRUTH_NO ? truth : found;
        if (found == TRUTH_YES)
            *cook = (Finding){FINDING_COOK, REASON_NEW_MATE,
                              ply,          form->moves[ply - 1],
                              NO_SQUARE,    flaw.line,
                              flaw.plies,   .new_mate = MAX(flaw.new_mate, flaw.ply)};
    }
    main_line_free(&child);
    return truth;
}

// TRUTH_YES, with the finding, if the check with which `path` ends is the line's own in another
// form or order. The finding is a cook if a new mate opens on the way back to the line.
static Truth judge_likeness(const MainLine *line, const BudgetedSolver *solver,
                            const Position *after, Variation *path, Finding *finding) {
    const int ply = path->count;
    const Move check = path->moves[ply - 1];
    const Move own = line->moves[ply - 1];
    FindingKind kind = FINDING_UNSPECIFIED;
    Truth truth = TRUTH_NO;
    int joined = 0;
    // In a problem of one ply no play follows, by which another square could be the same idea.
    if (ply == line->plies ? moves_differ_in_form(&line->positions[ply - 1], check, own)
                           : move_from(check) == move_from(own))
        truth = same_play_mates(line, solver, ply, after, path, &joined);
    if (truth == TRUTH_NO) {
        kind = FINDING_TRANSPOSITION;
        truth = transposition_mates(line, solver, ply - 1, check, path, &joined);
    }
    if (truth != TRUTH_YES)
        return truth;
    const Finding alike = main_line_rejoined(line, joined, kind, ply, path);
    const Truth opens = finding_grade(&alike, line->plies, line->classical) == GRADE_UNSOUND
                            ? TRUTH_NO
                            : judge_new_mate(line, solver, path, ply, joined, 0, ply, finding);
    if (opens == TRUTH_NO)
        *finding = alike;
    else
        free(alike.line);
    return opens == TRUTH_UNKNOWN ? TRUTH_UNKNOWN : TRUTH_YES;
}

// The same moves in another order are only a detour if the defender has a reply that forces one.
static bool confirm_transposition(const MainLine *line, const BudgetedSolver *solver,
                                  const Position *after, Variation *path, Finding *finding) {
    if (is_mate(budget_mates_within(solver, after, line->plies - path->count)) == TRUTH_YES)
        return true;
    const Finding transposition = *finding;
    *finding = (Finding){0};
    const bool is_judged = judge_return(line, solver, path, finding);
    if (is_judged && finding->kind != FINDING_DETOUR) {
        free(finding->line);
        *finding = transposition;
    } else {
        free(transposition.line);
    }
    return is_judged;
}

bool judge_check(const MainLine *line, const BudgetedSolver *solver, int played, Move check,
                 Finding *finding) {
    *finding = (Finding){0};
    const Position *pos = &line->positions[played];
    if (move_is_mirror_image(pos, check, line->moves[played]))
        return true;
    Variation path;
    const Position after = main_line_branch(line, played, check, &path);
    const Truth mates =
        is_mate(budget_ask(solver, &after, (Question){ANY_PLIES, .doubted = true}).verdict);
    if (mates == TRUTH_NO)
        return true;
    finding->reason = mates == TRUTH_YES ? REASON_OPEN_RETURN : REASON_OPEN_CHECK;
    if (mates == TRUTH_UNKNOWN)
        return false;
    const int ply = played + 1;
    if (played >= line->last_turn && ply > 1) {
        if (example_add_mate(solver, &after, &path) == NO_EXAMPLE)
            return false;
        *finding = finding_of(FINDING_LAST_MOVE_DUAL, REASON_NONE, ply, &path);
        return true;
    }
    const Truth alike = judge_likeness(line, solver, &after, &path, finding);
    if (alike == TRUTH_UNKNOWN || finding->kind == FINDING_UNSPECIFIED)
        return alike == TRUTH_YES;
    path.count = ply;
    if (finding->kind == FINDING_TRANSPOSITION)
        return confirm_transposition(line, solver, &after, &path, finding);
    return judge_return(line, solver, &path, finding);
}

Finding judge_form(const MainLine *line, const BudgetedSolver *solver, int played, Move check) {
    const BudgetedSolver bounded = budget_with_effort(solver, LIKENESS_EFFORT);
    MainLine trusted = *line;
    trusted.depth = MAX_FORM_DEPTH;
    Finding finding;
    judge_check(&trusted, &bounded, played, check, &finding);
    if (finding.kind == FINDING_UNSPECIFIED || finding.kind == FINDING_TRANSPOSITION)
        return finding;
    free(finding.line);
    return (Finding){0};
}
