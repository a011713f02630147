// Solving, auditing and marking give one account of a problem: random problems of every game.

#include "analysis/audit/audit.h"
#include "analysis/best_play.h"
#include "rules/legality.h"
#include "rules/setup.h"
#include "rules/sfen.h"
#include "support/support.h"

#include <stdlib.h>

enum { PROBLEMS = 40, LONGEST = 9, NODES = 20000 };

typedef struct {
    Solver *solver;
    Position pos;
    bool classical;
    int seen[FINDING_KIND_COUNT];
    int marked;
} Trial;

#define CHECK(trial, condition)                                                                    \
    ck_assert_msg(condition, "%s %s: %s", (trial)->pos.rules->game.name,                           \
                  sfen_of(&(trial)->pos, 1).text, #condition)

static AuditRequest request_for(const Move *moves, int count, bool classical) {
    return (AuditRequest){{moves, count, false}, classical, .limits.nodes = NODES};
}

static bool mates_within(Trial *trial, const Position *pos, int plies) {
    solver_begin(trial->solver, &(Limits){0});
    const Question question = {plies, .length = LENGTH_BOOK};
    return plies >= 0 && solver_ask(trial->solver, pos, SENTE, question).verdict == VERDICT_MATE;
}

// The definition itself, with nothing remembered.
static bool leaves_piece(Trial *trial, const Position *pos, int plies) {
    if (plies == 0)
        return pos->hand[SENTE] != 0;
    const bool attacking = pos->turn == SENTE;
    Move moves[MAX_MOVES];
    for (int i = problem_moves(pos, SENTE, moves) - 1; i >= 0; i--) {
        const Position after = position_after(pos, moves[i]);
        if (mates_within(trial, &after, plies - 1) && !mates_within(trial, &after, plies - 3) &&
            leaves_piece(trial, &after, plies - 1) == attacking)
            return attacking;
    }
    return !attacking;
}

// Returns what is left in hand.
static Hand check_mate(Trial *trial, const Move *moves, int count) {
    Position pos = trial->pos;
    for (int i = 0; i < count; position_play(&pos, moves[i++])) {
        CHECK(trial, move_is_legal(&pos, moves[i]));
        CHECK(trial, pos.turn == GOTE || move_gives_check(&pos, moves[i]));
    }
    CHECK(trial, mates_within(trial, &pos, 0));
    return pos.hand[SENTE];
}

static void check_finding(Trial *trial, const Audit *audit, const Finding *finding) {
    trial->seen[finding->kind]++;
    if (finding->kind == FINDING_UNDECIDED || finding->kind == FINDING_IRREGULAR)
        return;
    const Hand spare = check_mate(trial, finding->line, finding->plies);
    const Position after = position_along(&trial->pos, finding->line, finding->ply);
    const int left = finding->plies - finding->ply;
    CHECK(trial, finding->line[finding->ply - 1] == finding->move);
    if (finding->kind == FINDING_SPARE_PIECE)
        CHECK(trial, spare != 0);
    if (finding->kind == FINDING_LONG_VARIATION)
        CHECK(trial, spare != 0 && finding->plies > audit->plies &&
                         !mates_within(trial, &after, left - 2));
    if (finding->kind == FINDING_EQUAL_VARIATION)
        CHECK(trial,
              spare == 0 && finding->plies == audit->plies && !leaves_piece(trial, &after, left));
    if (finding->reason == REASON_QUICKER)
        CHECK(trial, finding->plies < audit->plies);
    if (finding->kind == FINDING_DETOUR)
        CHECK(trial, finding->plies > audit->plies);
}

static void check_marked_right(Trial *trial, const Audit *audit, const Move *moves, int count) {
    Audit marks = {0};
    for (int given = 0; given < 2; given++) {
        AuditRequest request = request_for(audit->line, given ? audit->plies : 0, trial->classical);
        solver_forget(trial->solver);
        request.limits.nodes *= 100;
        ck_assert(audit_mark(&marks, trial->solver, &trial->pos, SENTE, &request,
                             (GivenLine){moves, count, false}));
        CHECK(trial, marks.grade == GRADE_SOUND);
        trial->marked++;
    }
    audit_free(&marks);
}

// A detour, and a last-move dual that takes longer, are tolerated but are not the answer.
static bool is_an_answer(const Audit *audit, const Finding *finding) {
    return finding->kind == FINDING_UNSPECIFIED ||
           (finding->plies == audit->plies &&
            (finding->kind == FINDING_EQUAL_VARIATION || finding->kind == FINDING_TRANSPOSITION ||
             finding->kind == FINDING_LAST_MOVE_DUAL));
}

static void check_problem(Trial *trial) {
    const bool classical = trial->classical;
    Audit own = {0}, given = {0};
    AuditRequest request = request_for(NULL, 0, classical);
    ck_assert(audit_run(&own, trial->solver, &trial->pos, SENTE, &request));
    if (own.line && own.limit == STOP_NONE) {
        CHECK(trial, check_mate(trial, own.line, own.plies) == own.spare);
        for (int i = 0; i < own.finding_count; i++)
            check_finding(trial, &own, &own.findings[i]);

        Solution solution;
        Budget budget;
        solver_forget(trial->solver);
        const BudgetedSolver solver = budget_begin_job(&budget, trial->solver, SENTE, &(Limits){0});
        audit_solve(&given, &solver, &trial->pos, &request, &solution);
        request = request_for(solution.line, solution.plies, classical);
        request.limits.nodes *= 100;
        solver_forget(trial->solver);
        ck_assert(audit_run(&given, trial->solver, &trial->pos, SENTE, &request));
        CHECK(trial, given.grade == own.grade);
    }
    if (audit_passes(&own))
        check_marked_right(trial, &own, own.line, own.plies);
    for (int i = 0; audit_passes(&own) && i < own.finding_count; i++)
        if (is_an_answer(&own, &own.findings[i]))
            check_marked_right(trial, &own, own.findings[i].line, own.findings[i].plies);
    audit_free(&own);
    audit_free(&given);
}

static bool is_short_mate(Trial *trial, const Position *pos) {
    solver_begin(trial->solver, &(Limits){.nodes = NODES / 20});
    const Question question = {LONGEST, .length = LENGTH_BOOK};
    return solver_ask(trial->solver, pos, SENTE, question).verdict == VERDICT_MATE &&
           !mates_within(trial, pos, 1);
}

// Random mates are nearly all cooked, so the attacker loses what it can do without.
static void strip(Trial *trial) {
    for (Kind kind = PAWN; kind <= GOLD; kind++) {
        for (Position pos = trial->pos; hand_count(pos.hand[SENTE], kind) > 0;) {
            pos.hand[SENTE] -= hand_of(kind);
            pos.hand[GOTE] += hand_of(kind);
            if (is_short_mate(trial, &pos))
                trial->pos = pos;
        }
    }
    FOR_EACH_SQUARE (square, trial->pos.side[SENTE]) {
        Position without;
        if (position_without(&trial->pos, SENTE, square, &without) &&
            is_short_mate(trial, &without))
            trial->pos = without;
    }
}

START_TEST(every_account_agrees) {
    Trial trial = {.solver = solver_new(32 << 20, 1)};
    ck_assert(trial.solver);
    for (GameId game = 0; game < GAME_COUNT; game++) {
        Random random = {game + 1};
        for (int problems = 0; problems < PROBLEMS;) {
            trial.pos = random_problem(game, &random);
            trial.pos.hand[GOTE] += position_unused(&trial.pos);
            if (!is_short_mate(&trial, &trial.pos))
                continue;
            if (problems % 4 > 0)
                strip(&trial);
            solver_forget(trial.solver);
            trial.classical = problems++ % 3 == 0;
            check_problem(&trial);
        }
    }
    for (FindingKind kind = FINDING_COOK; kind <= FINDING_LAST_MOVE_DUAL; kind++)
        ck_assert_msg(trial.seen[kind] > 0 || kind == FINDING_TRANSPOSITION,
                      "no finding of kind %d", kind);
    ck_assert_int_gt(trial.marked, PROBLEMS);
    solver_free(trial.solver);
}
END_TEST

START_TEST(findings_are_graded_by_their_place) {
    const Finding order = {FINDING_TRANSPOSITION, .ply = 5};
    ck_assert_int_eq(finding_grade(&order, 9, false), GRADE_BLEMISHED);
    ck_assert_int_eq(finding_grade(&order, 11, false), GRADE_UNSOUND);
    ck_assert_int_eq(finding_grade(&order, 11, true), GRADE_BLEMISHED);
    const Finding defence = {FINDING_EQUAL_VARIATION, .ply = 4};
    ck_assert_int_eq(finding_grade(&defence, 5, false), GRADE_SOUND);
    ck_assert_int_eq(finding_grade(&defence, 7, false), GRADE_BLEMISHED);
}
END_TEST

START_TEST(an_audit_is_bounded_unless_told_otherwise) {
    ck_assert_uint_eq(audit_request_limits(&(AuditRequest){0}).nodes, AUDIT_DEFAULT_NODES);
    ck_assert_uint_eq(audit_request_limits(&(AuditRequest){.exhaustive = true}).nodes, 0);
    ck_assert_uint_eq(audit_request_limits(&(AuditRequest){.limits.seconds = 60}).nodes, 0);
}
END_TEST

static Audit audit_of(Solver *solver, const Position *start, const char *const *usi,
                      uint64_t nodes) {
    Move moves[LONGEST];
    int count = 0;
    for (Position pos = *start; usi[count]; position_play(&pos, moves[count++]))
        moves[count] = move_of(&pos, usi[count]);
    Audit audit = {0};
    solver_forget(solver);
    solver_begin(solver, &(Limits){0});
    ck_assert(
        audit_line(&audit, solver, start, SENTE, (GivenLine){moves, count, false}, false, nodes));
    return audit;
}

START_TEST(lines_are_ranked_within_a_budget) {
    Solver *solver = solver_new(32 << 20, 1);
    const Position pos = position_of(GAME_56SHOGI, "2k1B/3gK/3+S1/P4/5/5 b 2rbgsp 1");
    const char *const one_cook[] = {"1a2b", "3a4a", "2b3a+", "4a3a", "G*3b", NULL};
    const char *const two_cooks[] = {"1a2b+", "3a4a", "2b3a", "4a3a", "G*3b", NULL};
    Audit audits[] = {
        audit_of(solver, &pos, one_cook, NODES), audit_of(solver, &pos, one_cook, NODES),
        audit_of(solver, &pos, two_cooks, NODES), audit_of(solver, &pos, two_cooks, 10)};
    ck_assert_int_eq(audit_compare(&audits[0], &audits[1]), 0);
    ck_assert_uint_eq(audits[0].used.nodes, audits[1].used.nodes);
    ck_assert_int_lt(audit_compare(&audits[0], &audits[2]), 0);
    ck_assert_int_eq(audits[3].limit, STOP_NODES);
    ck_assert_int_eq(solver_stop_reason(solver), STOP_NONE);
    for (int i = 0; i < COUNT_OF(audits); i++)
        audit_free(&audits[i]);
    solver_free(solver);
}
END_TEST

Suite *test_suite(void) {
    return SUITE_OF("one account of a problem", every_account_agrees,
                    findings_are_graded_by_their_place, an_audit_is_bounded_unless_told_otherwise,
                    lines_are_ranked_within_a_budget);
}
