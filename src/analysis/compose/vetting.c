#include "analysis/compose/vetting.h"

#include "analysis/audit/likeness.h"
#include "analysis/budget.h"
#include "rules/setup.h"

#include <string.h>

// Nodes for each ply of the problem. What takes more is dropped: another candidate is cheaper.
enum { TRIAL_NODES = 450, FINISH_NODES = 10000 };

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

static int appeal_of(const Draft *draft, const Audit *audit) {
    const LineTraits *traits = &draft->traits;
    int appeal = 6 * traits->sacrifices + 4 * traits->hides_key - traits->captures -
                 4 * traits->key_is_capture - 2 * bitboard_count(position_occupied(&draft->pos));
    for (FindingKind kind = FINDING_UNSPECIFIED; kind <= FINDING_LAST_MOVE_DUAL; kind++)
        appeal -= MIN(audit_count(audit, kind), 2);
    return appeal + traits->difficulty / 4;
}

static bool take_draft(const Vetter *vetter, const Position *pos, int least, int most,
                       Draft *draft) {
    const Audit *audit = &vetter->audit;
    if (audit->plies < least || audit->plies > most || !has_one_answer(pos, audit))
        return false;
    draft->pos = *pos;
    draft->plies = audit->plies;
    memcpy(draft->line, audit->line, (size_t)audit->plies * sizeof(Move));
    draft->traits = line_traits_of(pos, SENTE, audit->line, audit->plies);
    draft->appeal = appeal_of(draft, audit);
    return true;
}

bool vetter_accepts(Vetter *vetter, const Position *pos, int least, int most, Draft *draft) {
    Error unused;
    vetter->rival = NO_MOVE;
    return !position_in_check(pos) && !position_irregularity(pos, &unused) &&
           vetter_mates_within(vetter, pos, most) && !vetter_mates_within(vetter, pos, least - 2) &&
           passes_audit(vetter, pos, false, (most + 2) * TRIAL_NODES) &&
           take_draft(vetter, pos, least, most, draft);
}

void vetter_remove_pieces(Vetter *vetter, Draft *draft) {
    FOR_EACH_SQUARE (square, position_occupied(&draft->pos)) {
        Position without;
        Draft thinner;
        if (position_without(&draft->pos, SENTE, square, &without) &&
            vetter_accepts(vetter, &without, draft->plies, draft->plies, &thinner) &&
            thinner.appeal >= draft->appeal)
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
