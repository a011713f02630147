#include "analysis/audit/audit.h"

#include "analysis/solve/solve.h"
#include "rules/legality.h"
#include "rules/setup.h"

// How often the solver's line may give way to a better one that the audit itself turns up.
enum { MAX_AMENDMENTS = 40 };

bool audit_request_is_bounded_by_default(const AuditRequest *request) {
    return !request->exhaustive && request->limits.nodes == 0 && request->limits.seconds <= 0;
}

Limits audit_request_limits(const AuditRequest *request) {
    Limits limits = request->limits;
    if (audit_request_is_bounded_by_default(request))
        limits.nodes = AUDIT_DEFAULT_NODES;
    return limits;
}

// The likeliest check, and the defence to it.
static void report_no_mate(LineAudit *work) {
    const Color attacker = work->solver->attacker;
    Position pos = *work->pos;
    Variation path;
    path.count = 0;
    Move checks[MAX_MOVES];
    const int count = pos.turn == attacker ? legal_checks(&pos, checks) : 0;
    if (count > 0) {
        sort_checks(orientation_of(&pos, attacker), &pos, false, checks, count);
        variation_push(&path, checks[0]);
        position_play(&pos, checks[0]);
    }
    if (pos.turn != attacker) {
        const Answer escape = budget_ask(work->solver, &pos, (Question){.within = ANY_PLIES});
        if (escape.verdict == VERDICT_NOMATE && escape.move != NO_MOVE)
            variation_push(&path, escape.move);
    }
    line_audit_add(work, finding_of(FINDING_NO_MATE, REASON_NONE, 0, &path));
}

void audit_solve(Audit *audit, const BudgetedSolver *solver, const Position *pos,
                 const AuditRequest *request, Solution *solution) {
    const SolveRequest wanted = {.classical = request->classical,
                                 .stated_plies = request->stated_plies};
    solve_problem(solver->solver, pos, solver->attacker, &wanted, solution);
    audit->verdict = solution->verdict;
    audit->line_is_proved = solution->shortest;
    audit->longest = solution->shortest ? solution->longest : 0;
}

static void leave_line_open(LineAudit *work) {
    line_audit_add(work, finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &(Variation){0}));
}

static void audit_own_line(LineAudit *work, const AuditRequest *request) {
    Solution solution;
    audit_solve(work->audit, work->solver, work->pos, request, &solution);
    // A guess at an Edo line passes over longer defences on purpose.
    work->may_amend = !request->classical || solution.plies == solution.longest;
    if (solution.verdict == VERDICT_NOMATE)
        report_no_mate(work);
    if (solution.verdict == VERDICT_UNKNOWN)
        leave_line_open(work);
    if (solution.verdict != VERDICT_MATE || !line_audit_begin(work, solution.line, solution.plies))
        return;
    const bool is_settled = work->first_flaw && solution.shortest && solution.spare;
    const Finding *upset = is_settled ? NULL : line_audit_judge(work);
    for (int i = 0; upset && upset->reason != REASON_ESCAPE && i < MAX_AMENDMENTS; i++) {
        if (!line_audit_begin(work, upset->line, upset->plies))
            return;
        upset = line_audit_judge(work);
    }
    if (upset) {
        leave_line_open(work);
        work->failed |= !audit_set_line(work->audit, solution.line, solution.plies);
        work->audit->spare = solution.spare;
        work->audit->longest = solution.longest;
    } else {
        line_audit_report(work);
    }
}

static bool examine(Audit *audit, const BudgetedSolver *solver, const Position *pos,
                    const AuditRequest *request) {
    audit_reset(audit);
    LineAudit work = {audit,           solver, pos, request->classical, request->first_flaw,
                      request->threads};
    const bool has_line = request->line.count > 0 || request->line.breaks_off;
    if (!has_line || (!line_audit_given(&work, request->line) && !work.first_flaw && !work.failed))
        audit_own_line(&work, request);
    line_audit_free(&work);
    audit_conclude(audit, request->classical);
    return !work.failed;
}

bool position_without(const Position *pos, Color attacker, Square square, Position *without) {
    const Color defender = opponent(attacker);
    const Kind kind = kind_unpromoted(piece_kind(pos->board[square]));
    *without = *pos;
    position_put(without, square, NO_PIECE);
    if (kind != KING && position_unused(pos) == 0)
        without->hand[defender] += hand_of(kind);
    position_refresh(without);
    Error unused;
    return without->king[defender] != NO_SQUARE && position_validate(without, &unused) &&
           (without->turn == attacker || position_in_check(without));
}

static bool line_is_legal(Position pos, const Move *moves, int count) {
    for (int i = 0; i < count; position_play(&pos, moves[i++]))
        if (!move_is_legal(&pos, moves[i]))
            return false;
    return true;
}

// A piece that prevents a blemish is at work too.
static bool is_worse(const Audit *trial, const Audit *audit) {
    return trial->grade == GRADE_UNSOUND ||
           audit_count_graded(trial, GRADE_BLEMISHED) > audit_count_graded(audit, GRADE_BLEMISHED);
}

static bool find_idle_pieces(Audit *audit, const BudgetedSolver *solver, const Position *pos,
                             const AuditRequest *request) {
    const AuditRequest again = {{audit->line, audit->plies, false},
                                request->classical,
                                .first_flaw = true,
                                .threads = request->threads};
    Variation path;
    variation_set(&path, audit->line, audit->plies);
    Audit trial = {0};
    bool succeeded = true;
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        Position without;
        if (!succeeded || !position_without(pos, solver->attacker, square, &without) ||
            !line_is_legal(without, audit->line, audit->plies))
            continue;
        succeeded = examine(&trial, solver, &without, &again);
        if (!succeeded || is_worse(&trial, audit))
            continue;
        Finding finding = audit_passes(&trial)
                              ? finding_of(FINDING_IDLE_PIECE, REASON_NONE, 0, &path)
                              : finding_of(FINDING_UNDECIDED, REASON_OPEN_PIECE, 0, &path);
        finding.square = square;
        succeeded = audit_add(audit, finding);
    }
    audit_free(&trial);
    return succeeded;
}

bool audit_run(Audit *audit, Solver *solver, const Position *pos, Color attacker,
               const AuditRequest *request) {
    const Limits limits = audit_request_limits(request);
    Budget budget;
    const BudgetedSolver budgeted = budget_begin_job(&budget, solver, attacker, &limits);
    bool succeeded = examine(audit, &budgeted, pos, request);
    if (succeeded && request->idle && audit->line && (audit_passes(audit) || !request->first_flaw))
        succeeded = find_idle_pieces(audit, &budgeted, pos, request);
    Error unused;
    if (succeeded && position_irregularity(pos, &unused))
        succeeded =
            audit_add(audit, finding_of(FINDING_IRREGULAR, REASON_NONE, 0, &(Variation){0}));
    audit_conclude(audit, request->classical);
    audit_set_usage(audit, &budgeted);
    return succeeded;
}
