#include "analysis/audit/line_audit.h"

#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "base/buffer.h"

#include <stdlib.h>

static void forget_alternatives(LineAudit *work) {
    for (int i = 0; i < work->queue.count; i++)
        free(work->alternatives[i].finding.line);
    work->queue = (WorkQueue){0};
}

void line_audit_free(LineAudit *work) {
    forget_alternatives(work);
    free(work->alternatives);
    main_line_free(&work->line);
}

void line_audit_add(LineAudit *work, Finding finding) {
    work->failed |= !audit_add(work->audit, finding);
}

static bool is_check(const LineAudit *work, const Alternative *item) {
    return work->line.positions[item->played].turn == work->line.attacker;
}

// In the solver's own line, a quicker mate or a better defence is the solver's fault and not the
// problem's.
static bool upsets_line(const LineAudit *work, const Finding *finding) {
    const bool is_better =
        finding->reason == REASON_QUICKER || finding->reason == REASON_BETTER_DEFENCE;
    return finding->line && (finding->reason == REASON_ESCAPE || (is_better && work->may_amend));
}

static bool ends_work(const LineAudit *work, const Finding *finding) {
    return upsets_line(work, finding) ||
           (work->first_flaw &&
            finding_grade(finding, work->line.plies, work->classical) == GRADE_UNSOUND);
}

static WorkResult judge_alternative(void *context, int index, const BudgetedSolver *solver) {
    const LineAudit *work = context;
    Alternative *item = &work->alternatives[index];
    if (item->is_judged)
        return WORK_DONE;
    item->is_judged = (is_check(work, item) ? judge_check : judge_defence)(
        &work->line, solver, item->played, item->move, &item->finding);
    if (!item->is_judged)
        return WORK_OPEN;
    return ends_work(work, &item->finding) ? WORK_ENDS_ROUND : WORK_DONE;
}

bool line_audit_begin(LineAudit *work, const Move *moves, int count) {
    MainLine *line = &work->line;
    line->classical = work->classical;
    // The moves may be those of a finding, so they are copied first.
    work->failed |= !main_line_set(line, work->pos, work->solver->attacker, moves, count);
    forget_alternatives(work);
    int total = 0;
    for (int played = line->plies - 1; played >= 0 && !work->failed; played--) {
        const Position *pos = &line->positions[played];
        const Move own = line->moves[played];
        Move others[MAX_MOVES];
        const int other_count = problem_moves(pos, line->attacker, others);
        work->failed |= !ARRAY_RESERVE(work->alternatives, work->capacity, total + other_count);
        const Finding open = {.reason = pos->turn == line->attacker ? REASON_OPEN_CHECK
                                                                    : REASON_OPEN_ESCAPE};
        for (int i = 0; i < other_count && !work->failed; i++)
            if (others[i] != own && !move_is_mirror_image(pos, others[i], own))
                work->alternatives[total++] = (Alternative){played, others[i], .finding = open};
    }
    work->queue = work_queue_of(judge_alternative, work, total);
    return !work->failed;
}

Finding *line_audit_judge(LineAudit *work) {
    bool is_over = false;
    while (!is_over && work_queue_run_round(&work->queue, work->solver, work->threads)) {
        for (int i = 0; i < work->queue.count; i++) {
            Finding *finding = &work->alternatives[i].finding;
            if (upsets_line(work, finding))
                return finding;
            is_over |= ends_work(work, finding);
        }
    }
    return NULL;
}

static void report_alternative(LineAudit *work, Alternative *item, bool lists_open) {
    Audit *audit = work->audit;
    *(is_check(work, item) ? &audit->checks : &audit->defences) += 1;
    Finding finding = item->finding;
    item->finding = (Finding){0};
    if (!item->is_judged && lists_open) {
        Variation path;
        main_line_branch(&work->line, item->played, item->move, &path);
        finding = finding_of(FINDING_UNDECIDED, finding.reason, item->played + 1, &path);
    }
    if (finding.kind == FINDING_LONG_VARIATION || finding.kind == FINDING_BAD_LINE)
        audit->longest = MAX(audit->longest, finding.plies);
    if (finding.kind != FINDING_NONE)
        line_audit_add(work, finding);
}

void line_audit_report(LineAudit *work) {
    Audit *audit = work->audit;
    const MainLine *line = &work->line;
    work->failed |= !audit_set_line(audit, line->moves, line->plies);
    audit->spare = main_line_spare(line);
    audit->longest = MAX(audit->longest, line->plies);
    const bool lists_open = !work->first_flaw || budget_stop(work->solver) != STOP_NONE;
    bool defences_fall = true, is_settled = true;
    for (int i = 0; i < work->queue.count; i++) {
        Alternative *item = &work->alternatives[i];
        defences_fall &= item->is_judged || item->finding.reason != REASON_OPEN_ESCAPE;
        is_settled &= item->is_judged;
        report_alternative(work, item, lists_open);
    }
    if (defences_fall)
        audit->verdict = VERDICT_MATE;
    // A line that the solver has only guessed may yet give way to one that uses the piece.
    if (audit->spare && (audit->line_is_given || audit->line_is_proved || is_settled)) {
        Variation path;
        variation_set(&path, line->moves, line->plies);
        line_audit_add(work, finding_of(FINDING_SPARE_PIECE, REASON_NONE, line->plies, &path));
    }
}

bool line_audit_given(LineAudit *work, GivenLine given) {
    Finding fault;
    if (!line_audit_begin(work, given.moves, given.count))
        return false;
    if (!main_line_is_well_formed(&work->line, work->solver, given.breaks_off, &fault)) {
        line_audit_add(work, fault);
        return fault.kind == FINDING_UNDECIDED;
    }
    work->audit->line_is_given = true;
    Finding *escape = line_audit_judge(work);
    if (!escape) {
        line_audit_report(work);
        return true;
    }
    work->audit->line_is_given = false;
    line_audit_add(work, *escape);
    *escape = (Finding){0};
    return false;
}

bool audit_line(Audit *audit, Solver *solver, const Position *pos, Color attacker, GivenLine line,
                bool classical, uint64_t nodes) {
    audit_reset(audit);
    Budget budget;
    const BudgetedSolver budgeted = budget_within_job(&budget, solver, attacker, nodes);
    LineAudit work = {audit, &budgeted, pos, classical, .threads = 1};
    line_audit_given(&work, line);
    line_audit_free(&work);
    audit_conclude(audit, classical);
    audit_set_usage(audit, &budgeted);
    return !work.failed;
}
