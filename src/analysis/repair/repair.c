// A diagram has some thousands of neighbours, and each meets three filters in order of cost: can
// the line be played, do the killers fail, and does it pass the audit? All get a little effort
// before any gets more, so that one hard diagram does not hold up the easy repairs.

#include "analysis/repair/repair.h"

#include "analysis/repair/candidates.h"
#include "analysis/repair/killers.h"

#include <stdlib.h>

enum {
    // Few diagrams get past the killers, so an audit may have the effort of this many questions.
    AUDIT_QUESTIONS = 64,
    // Under the default limit, so that `audit` confirms a proposal well within its own.
    MOST_FOR_A_DIAGRAM = AUDIT_DEFAULT_NODES / 2,
    // What the default limit leaves after the first proposal, beside as many nodes as that took.
    NODES_AFTER_PROPOSAL = 500000,
    // Pairs of changes join in when single ones have had this effort in vain.
    EFFORT_BEFORE_PAIRS = 8000,
    // A pair begins with one of so many changes that cure the problem's own flaw.
    FIRST_CHANGES = 12,
};

typedef struct {
    Repair *repair;
    const AuditRequest *request;
    int wanted;
    Killers killers;
    bool failed; // out of memory
    // Of the diagram in hand:
    Intention intention;
    MainLine line;
    Audit audit;
} Mender;

// The diagrams with one change, or those with two.
typedef struct {
    Mender *mender;
    Candidates candidates;
    WorkQueue queue;
} Stage;

static bool take_up(Mender *mender, const Candidate *candidate) {
    Intention *intention = &mender->intention;
    intention_change(intention, &mender->repair->given, &candidate->changes);
    mender->failed |= !main_line_set(&mender->line, &intention->pos, intention->attacker,
                                     intention->line.moves, intention->line.count);
    return !mender->failed;
}

static Flaw audit_in_hand(Mender *mender, const BudgetedSolver *solver, uint64_t nodes) {
    const MainLine *line = &mender->line;
    Audit *audit = &mender->audit;
    Budget budget;
    const BudgetedSolver share = budget_within_job(&budget, solver->solver, line->attacker, nodes);
    LineAudit work = {audit,       &share, line->positions, line->classical, .first_flaw = true,
                      .threads = 1};
    audit_reset(audit);
    line_audit_given(&work, (GivenLine){line->moves, line->plies, false});
    line_audit_free(&work);
    audit_conclude(audit, line->classical);
    mender->failed |= work.failed;
    killers_learn(&mender->killers, audit);
    if (audit->grade == GRADE_OPEN || work.failed)
        return FLAW_UNKNOWN;
    return audit_passes(audit) ? FLAW_NONE : FLAW_FOUND;
}

static Flaw judge_in_hand(Mender *mender, const BudgetedSolver *solver, uint64_t most_nodes) {
    const MainLine *line = &mender->line;
    if (budget_mates_within(solver, &line->positions[line->plies], 0) == VERDICT_NOMATE)
        return FLAW_FOUND;
    const Flaw known = killers_judge(&mender->killers, line, solver);
    if (known != FLAW_NONE)
        return known;
    const uint64_t nodes = MIN(solver->effort * AUDIT_QUESTIONS, budget_nodes_left(solver));
    return nodes > 0 ? audit_in_hand(mender, solver, MIN(nodes, most_nodes)) : FLAW_UNKNOWN;
}

// Could it still get into the list?
static bool is_wanted(const Mender *mender, const Changes *changes) {
    const Repair *repair = mender->repair;
    const int count = repair->proposal_count;
    for (int i = 0; i < count; i++)
        if (changes_follow_from(changes, &repair->proposals[i].changes))
            return false;
    if (count < mender->wanted)
        return true;
    const Changes *last = &repair->proposals[count - 1].changes;
    return changes->count < last->count || changes_pieces(changes) < changes_pieces(last);
}

static bool proposal_precedes(const Proposal *a, const Proposal *b) {
    const int pieces = changes_pieces(&a->changes) - changes_pieces(&b->changes);
    return pieces != 0 ? pieces < 0 : audit_compare(&a->audit, &b->audit) < 0;
}

// Takes over the audit in hand.
static void propose(Mender *mender, const Changes *changes) {
    Repair *repair = mender->repair;
    Proposal *list = repair->proposals;
    const Proposal proposal = {*changes, mender->audit};
    mender->audit = (Audit){0};
    int count = 0;
    for (int i = 0; i < repair->proposal_count; i++) {
        if (changes_follow_from(&list[i].changes, changes))
            audit_free(&list[i].audit);
        else
            list[count++] = list[i];
    }
    int place = count++;
    for (; place > 0 && proposal_precedes(&proposal, &list[place - 1]); place--)
        list[place] = list[place - 1];
    list[place] = proposal;
    if (count > mender->wanted)
        audit_free(&list[--count].audit);
    repair->proposal_count = count;
}

static WorkResult try_candidate(void *context, int item, const BudgetedSolver *solver) {
    const Stage *stage = context;
    Mender *mender = stage->mender;
    Candidate *candidate = &stage->candidates.list[item];
    if (candidate->state != CANDIDATE_OPEN || !is_wanted(mender, &candidate->changes) ||
        !take_up(mender, candidate))
        return WORK_DONE;
    const bool is_bounded = audit_request_is_bounded_by_default(mender->request);
    const uint64_t most = is_bounded ? MOST_FOR_A_DIAGRAM - candidate->nodes : UINT64_MAX;
    const uint64_t before = budget_used(solver).nodes;
    // A low limit, shared among thousands, would settle none: the likeliest get a fair first try.
    const BudgetedSolver own =
        budget_with_effort(solver, candidate->nodes == 0 ? stage->queue.effort : solver->effort);
    const Flaw flaw = judge_in_hand(mender, &own, most);
    const uint64_t used = budget_used(solver).nodes;
    mender->repair->tried += candidate->nodes == 0;
    candidate->nodes += MAX(used - before, 1);
    if (flaw == FLAW_NONE)
        propose(mender, &candidate->changes);
    if (flaw == FLAW_NONE && is_bounded)
        solver->budget->nodes = MIN(solver->budget->nodes, 2 * used + NODES_AFTER_PROPOSAL);
    if (flaw != FLAW_UNKNOWN)
        candidate->state = CANDIDATE_SETTLED;
    else if (is_bounded && candidate->nodes >= MOST_FOR_A_DIAGRAM)
        candidate->state = CANDIDATE_TOO_HARD;
    return candidate->state == CANDIDATE_OPEN ? WORK_OPEN : WORK_DONE;
}

static void stage_begin(Stage *stage) {
    candidates_sort(&stage->candidates);
    stage->queue = work_queue_of(try_candidate, stage, stage->candidates.count);
}

// How many of the killers the diagram in hand may still have, or INT_MAX if it keeps `own`.
static int count_flaws(const Mender *mender, const BudgetedSolver *solver, const Killers *own) {
    const MainLine *line = &mender->line;
    if (budget_mates_within(solver, &line->positions[line->plies], 0) != VERDICT_MATE ||
        (own->count > 0 && killer_judge(own->list[0], line, solver) != FLAW_NONE))
        return INT32_MAX;
    int flaws = 0;
    for (int i = 0; i < mender->killers.count; i++)
        flaws += killer_judge(mender->killers.list[i], line, solver) != FLAW_NONE;
    return flaws;
}

static void list_pairs(Stage *pairs, const Candidates *singles, const BudgetedSolver *solver) {
    Mender *mender = pairs->mender;
    const BudgetedSolver brief = budget_with_effort(solver, EFFORT_BEFORE_PAIRS / 4);
    Killers own = {0};
    killers_learn(&own, &mender->repair->audit);
    struct {
        const Candidate *candidate;
        int flaws;
    } best[FIRST_CHANGES + 1];
    int count = 0;
    for (int i = 0; i < singles->count && budget_stop(solver) == STOP_NONE; i++) {
        const Candidate *candidate = &singles->list[i];
        if (candidate->state != CANDIDATE_SETTLED || !take_up(mender, candidate))
            continue;
        const int flaws = count_flaws(mender, &brief, &own);
        if (flaws == INT32_MAX)
            continue;
        int place = count;
        for (; place > 0 && best[place - 1].flaws > flaws; place--)
            best[place] = best[place - 1];
        best[place].candidate = candidate;
        best[place].flaws = flaws;
        count = MIN(count + 1, FIRST_CHANGES);
    }
    for (int i = 0; i < count; i++)
        mender->failed |=
            !candidates_add(&pairs->candidates, &mender->repair->given, best[i].candidate);
    stage_begin(pairs);
}

static void stage_end(Stage *stage) {
    for (int i = 0; i < stage->candidates.count; i++) {
        const Candidate *candidate = &stage->candidates.list[i];
        stage->mender->repair->open +=
            candidate->state != CANDIDATE_SETTLED && is_wanted(stage->mender, &candidate->changes);
    }
    free(stage->candidates.list);
}

static void search(Mender *mender, const BudgetedSolver *solver) {
    Stage singles = {mender}, pairs = {mender};
    mender->failed |= !candidates_add(&singles.candidates, &mender->repair->given, NULL);
    stage_begin(&singles);
    for (bool goes_on = true; goes_on && !mender->failed;) {
        goes_on = work_queue_run_round(&singles.queue, solver, 1);
        const bool is_stuck = mender->repair->proposal_count == 0 &&
                              (!goes_on || singles.queue.effort > EFFORT_BEFORE_PAIRS);
        if (is_stuck && !pairs.queue.work)
            list_pairs(&pairs, &singles.candidates, solver);
        goes_on |= work_queue_run_round(&pairs.queue, solver, 1);
    }
    stage_end(&singles);
    stage_end(&pairs);
}

static Limits limits_left(const AuditRequest *request, Progress used) {
    Limits limits = request->limits;
    if (audit_request_is_bounded_by_default(request))
        limits.nodes = REPAIR_DEFAULT_NODES;
    if (limits.nodes > 0)
        limits.nodes -= MIN(used.nodes, limits.nodes - 1);
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - used.seconds, 1e-9);
    return limits;
}

bool repair_run(Repair *repair, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, int wanted) {
    AuditRequest until_flaw = *request;
    until_flaw.first_flaw = true;
    const Audit *audit = &repair->audit;
    if (!audit_run(&repair->audit, solver, pos, attacker, &until_flaw))
        return false;
    repair->given.pos = *pos;
    repair->given.attacker = attacker;
    const GivenLine line =
        request->line.count > 0 ? request->line : (GivenLine){audit->line, audit->plies, false};
    variation_set(&repair->given.line, line.moves, line.count);
    repair->used = audit->used;
    repair->limit = audit->grade == GRADE_OPEN ? audit->limit : STOP_NONE;
    if (audit->grade != GRADE_UNSOUND || line.count == 0)
        return true;

    const Limits limits = limits_left(request, audit->used);
    Budget budget;
    const BudgetedSolver budgeted = budget_begin_job(&budget, solver, attacker, &limits);
    Mender mender = {repair, request, wanted, .line.classical = request->classical};
    killers_learn(&mender.killers, audit);
    search(&mender, &budgeted);
    main_line_free(&mender.line);
    audit_free(&mender.audit);
    const StopReason stop = budget_stop(&budgeted);
    if (stop != STOP_NONE && (repair->open > 0 || repair->proposal_count == 0))
        repair->limit = stop;
    else if (repair->open > 0)
        repair->limit = STOP_NODES;
    repair->used.nodes += budget_used(&budgeted).nodes;
    repair->used.seconds += budget_used(&budgeted).seconds;
    return !mender.failed;
}

void repair_free(Repair *repair) {
    audit_free(&repair->audit);
    for (int i = 0; i < repair->proposal_count; i++)
        audit_free(&repair->proposals[i].audit);
    repair->proposal_count = 0;
}
