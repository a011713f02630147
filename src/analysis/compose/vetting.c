#include "analysis/compose/vetting.h"

#include "analysis/audit/likeness.h"
#include "analysis/budget.h"
#include "analysis/compose/appeal.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <string.h>

// Nodes for each ply of the problem. What takes more is dropped: another candidate is cheaper.
enum { SCREEN_NODES = 70, TRIAL_NODES = 900, FINISH_NODES = 25000 };

void vetter_free(Vetter *vetter) {
    audit_free(&vetter->audit);
}

bool vetter_is_stopped(const Vetter *vetter) {
    return vetter->failed || (vetter->must_stop && vetter->must_stop(vetter->context));
}

bool vetter_mates_within(Vetter *vetter, const Position *pos, int plies) {
    Budget budget;
    BudgetedSolver solver = budget_begin_job(&budget, vetter->solver, SENTE, &(Limits){0});
    solver.effort = (uint64_t)(plies + 1) * vetter->nodes_per_ply;
    return budget_mates_within(&solver, pos, plies) == VERDICT_MATE;
}

// Answers on one square by one piece, and all drops on one square, are one answer.
static bool is_same_answer(Move a, Move b) {
    return move_to(a) == move_to(b) &&
           (move_from(a) == move_from(b) || (move_is_drop(a) && move_is_drop(b)));
}

static bool has_one_escape(Vetter *vetter, const Position *checked, int plies) {
    Move replies[MAX_MOVES], escape = NO_MOVE;
    bool has_loser = false;
    for (int i = legal_moves(checked, replies) - 1; i >= 0; i--) {
        if (escape != NO_MOVE && is_same_answer(escape, replies[i]))
            continue;
        const Position after = position_after(checked, replies[i]);
        if (vetter_mates_within(vetter, &after, plies))
            has_loser |= !move_is_drop(replies[i]);
        else if (escape != NO_MOVE)
            return false;
        else
            escape = replies[i];
    }
    return has_loser && escape != NO_MOVE;
}

int vetter_count_tries(Vetter *vetter, const Position *pos, Move key, int plies) {
    Move checks[MAX_MOVES];
    int tries = 0;
    for (int i = legal_checks(pos, checks) - 1; i >= 0; i--) {
        // Declining to promote is no try of its own.
        if ((checks[i] | MOVE_PROMOTES) == (key | MOVE_PROMOTES) ||
            (!move_promotes(checks[i]) && move_is_legal(pos, checks[i] | MOVE_PROMOTES)))
            continue;
        const Position checked = position_after(pos, checks[i]);
        tries += has_one_escape(vetter, &checked, plies - 2);
    }
    return tries;
}

static bool passes_audit(Vetter *vetter, const Position *pos, bool idle, int nodes) {
    const AuditRequest request = {
        .idle = idle, .first_flaw = true, .limits = {.nodes = (uint64_t)nodes}};
    vetter->failed |= !audit_run(&vetter->audit, vetter->solver, pos, SENTE, &request);
    for (int i = vetter->audit.finding_count - 1; i >= 0; i--) {
        const Finding *finding = &vetter->audit.findings[i];
        if (finding->kind == FINDING_COOK || finding->reason == REASON_OPEN_CHECK)
            vetter->rival = finding->move;
    }
    return !vetter->failed && audit_passes(&vetter->audit) &&
           vetter->audit.longest == vetter->audit.plies;
}

// An editor might let another order or square pass, but a new problem can do without. And at the
// first move a choice of distance, or of two mirror images, would give it two answers.
static bool has_one_answer(const Position *start, const Audit *audit) {
    const Move key = audit->line[0];
    if (position_is_symmetric(start) && move_mirrored(start->rules, key) != key)
        return false;
    for (int i = 0; i < audit->finding_count; i++) {
        const Finding *finding = &audit->findings[i];
        if (finding->kind == FINDING_TRANSPOSITION)
            return false;
        if (finding->kind != FINDING_UNSPECIFIED)
            continue;
        const int played = finding->ply - 1;
        const Position pos = position_along(start, audit->line, played);
        if (!moves_differ_in_form(&pos, finding->move, audit->line[played]) ||
            (played == 0 && move_to(finding->move) != move_to(key)))
            return false;
    }
    return true;
}

static int demerits_of(const Audit *audit) {
    enum { BLEMISH_POINTS = 6, DUAL_POINTS = 9, EQUAL_POINTS = 5 };
    return BLEMISH_POINTS * audit_count_graded(audit, GRADE_BLEMISHED) +
           DUAL_POINTS * (audit_count(audit, FINDING_LAST_MOVE_DUAL) > 0) +
           EQUAL_POINTS * (audit_count(audit, FINDING_EQUAL_VARIATION) > 0);
}

static bool take_draft(const Vetter *vetter, const Position *pos, int least, int most,
                       Draft *draft) {
    const Audit *audit = &vetter->audit;
    if (audit->plies < least || audit->plies > most || !has_one_answer(pos, audit))
        return false;
    draft->pos = *pos;
    draft->plies = audit->plies;
    memcpy(draft->line, audit->line, (size_t)audit->plies * sizeof(Move));
    draft->style = style_of(pos, audit->line, audit->plies);
    draft->is_audited = audit_passes(audit);
    draft->is_blemished = audit_count_graded(audit, GRADE_BLEMISHED) > 0;
    draft->demerits = demerits_of(audit);
    draft->appeal = appeal_of(&draft->style) - draft->demerits;
    return true;
}

static Move check_that_mates(Vetter *vetter, const Position *pos, int plies) {
    Move checks[MAX_MOVES];
    for (int i = legal_checks(pos, checks) - 1; i >= 0; i--) {
        const Position checked = position_after(pos, checks[i]);
        if (vetter_mates_within(vetter, &checked, plies - 1))
            return checks[i];
    }
    return NO_MOVE;
}

static bool has_length(Vetter *vetter, const Position *pos, int least, int most) {
    Error unused;
    vetter->rival = NO_MOVE;
    if (position_in_check(pos) || position_irregularity(pos, &unused) ||
        !vetter_mates_within(vetter, pos, most))
        return false;
    if (!vetter_mates_within(vetter, pos, least - 2))
        return true;
    vetter->rival = check_that_mates(vetter, pos, least - 2);
    return false;
}

bool vetter_accepts(Vetter *vetter, const Position *pos, int least, int most, Draft *draft) {
    return has_length(vetter, pos, least, most) &&
           passes_audit(vetter, pos, false, (most + 2) * TRIAL_NODES) &&
           take_draft(vetter, pos, least, most, draft);
}

bool vetter_screens(Vetter *vetter, const Position *pos, int least, int most, Draft *draft) {
    if (!has_length(vetter, pos, least, most))
        return false;
    const Audit *audit = &vetter->audit;
    passes_audit(vetter, pos, false, (most + 2) * SCREEN_NODES);
    return !vetter->failed && audit->grade != GRADE_UNSOUND && audit->longest == audit->plies &&
           take_draft(vetter, pos, least, most, draft);
}

void vetter_remove_pieces(Vetter *vetter, Draft *draft) {
    FOR_EACH_SQUARE (square, position_occupied(&draft->pos)) {
        Position without;
        Draft thinner;
        if (position_without(&draft->pos, SENTE, square, &without) &&
            vetter_accepts(vetter, &without, draft->plies, draft->plies, &thinner) &&
            thinner.appeal >= draft->appeal && thinner.is_blemished <= draft->is_blemished)
            *draft = thinner;
    }
}

bool vetter_remove_idle(Vetter *vetter, Draft *draft) {
    const Audit *audit = &vetter->audit;
    const int plies = draft->plies;
    for (Position pos = draft->pos; passes_audit(vetter, &pos, true, (plies + 2) * FINISH_NODES);) {
        // Findings about the whole problem come first.
        if (audit_count(audit, FINDING_IDLE_PIECE) == 0)
            return take_draft(vetter, &pos, plies, plies, draft);
        const Position with = pos;
        position_without(&with, SENTE, audit->findings[0].square, &pos);
    }
    return false;
}
