// Marking a submitted answer, by the audit's own definitions. It is read from its end, where the
// first move that is not best shows as a length that does not fit.

#include "analysis/audit/audit.h"
#include "analysis/audit/example.h"
#include "analysis/audit/judge.h"
#include "analysis/audit/likeness.h"
#include "analysis/best_play.h"
#include "rules/setup.h"

#include <stdlib.h>

typedef struct {
    const BudgetedSolver *solver;
    MainLine main, answer;
    MainLine model; // the main line, in the form that the answer follows furthest
    int shared;     // how many moves the answer and the model begin with
    bool failed;    // out of memory
} Marking;

static Finding left_open(const Marking *marking) {
    Variation path;
    variation_set(&path, marking->answer.moves, marking->answer.plies);
    return finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &path);
}

// The answer's move after `played` is wrong, and `better` shows what should be played.
static Finding wrong_move(const Marking *marking, int played, Reason reason, const Move *better,
                          int count) {
    Variation path;
    variation_set(&path, better, count);
    Finding finding = finding_of(FINDING_BAD_LINE, reason, played + 1, &path);
    finding.move = marking->answer.moves[played];
    return finding;
}

// The first check that lets the king go, with the defence to it.
static Finding find_escape(const Marking *marking) {
    const MainLine *answer = &marking->answer;
    for (int ply = MIN(marking->shared + 1, answer->plies); ply <= answer->plies; ply++) {
        const Position *pos = &answer->positions[ply];
        if (pos->turn == answer->attacker)
            continue;
        if (!position_in_check(pos))
            break;
        const Answer escape = budget_ask(marking->solver, pos, (Question){.within = ANY_PLIES});
        if (escape.verdict == VERDICT_UNKNOWN)
            return left_open(marking);
        if (escape.verdict == VERDICT_NOMATE) {
            Variation path;
            main_line_branch(answer, ply, escape.move, &path);
            path.count -= escape.move == NO_MOVE;
            return finding_of(FINDING_BAD_LINE, REASON_ESCAPE, ply + 1, &path);
        }
    }
    return (Finding){0};
}

static void count_shared(Marking *marking) {
    const MainLine *model = &marking->model;
    while (marking->shared < MIN(model->plies, marking->answer.plies) &&
           model->moves[marking->shared] == marking->answer.moves[marking->shared])
        marking->shared++;
}

static bool set_line(Marking *marking, MainLine *line, const Move *moves, int count) {
    const MainLine *answer = &marking->answer;
    marking->failed |= !main_line_set(line, answer->positions, answer->attacker, moves, count);
    return !marking->failed;
}

// Where the answer takes the other of two mirror images, so does the line.
static void follow_mirror(Marking *marking, MainLine *line) {
    const MainLine *answer = &marking->answer;
    for (int played = 0; played < MIN(line->plies, answer->plies); played++) {
        const Position *pos = &line->positions[played];
        const Move move = answer->moves[played];
        if (move_is_mirror_image(pos, move, line->moves[played])) {
            Variation path;
            variation_set(&path, line->moves, line->plies);
            for (int i = played; i < path.count; i++)
                path.moves[i] = move_mirrored(pos->rules, path.moves[i]);
            if (!set_line(marking, line, path.moves, path.count))
                return;
        }
        if (move != line->moves[played])
            return;
    }
}

// Where the answer's check is a 非限定 or a 手順前後, the main line in that form becomes the model.
// The defender has a right to force it, even where another reply would now last longer.
static void follow_forms(Marking *marking) {
    MainLine *model = &marking->model;
    for (bool goes_on = true; goes_on;) {
        follow_mirror(marking, model);
        count_shared(marking);
        const int played = marking->shared;
        if (played >= MIN(model->plies, marking->answer.plies) ||
            model->positions[played].turn != model->attacker ||
            !position_in_check(&marking->answer.positions[played + 1]))
            return;
        const Finding form =
            judge_form(model, marking->solver, played, marking->answer.moves[played]);
        goes_on = form.line && set_line(marking, model, form.line, form.plies);
        free(form.line);
    }
}

// A quicker way makes a check slow, and shows that a reply is a block which does not count.
static Finding find_quicker(const Marking *marking, int played) {
    const MainLine *answer = &marking->answer;
    const Position *pos = &answer->positions[played];
    const Verdict sooner = budget_mates_within(marking->solver, pos, answer->plies - played - 2);
    if (sooner != VERDICT_MATE)
        return sooner == VERDICT_NOMATE ? (Finding){0} : left_open(marking);
    Reason reason = REASON_FUTILE_BLOCK;
    if (pos->turn == answer->attacker) {
        const bool is_side_line = answer->positions[marking->shared].turn != answer->attacker;
        reason = is_side_line ? REASON_SLOWER_IN_SIDE_LINE : REASON_SLOWER;
    }
    Variation path;
    variation_set(&path, answer->moves, played);
    example_add_mate(marking->solver, pos, &path);
    return wrong_move(marking, played, reason, path.moves, path.count);
}

static Finding find_better_defence(const Marking *marking, int played) {
    const MainLine *answer = &marking->answer;
    Move replies[MAX_MOVES];
    for (int i = legal_moves(&answer->positions[played], replies) - 1; i >= 0; i--) {
        if (replies[i] == answer->moves[played])
            continue;
        Finding other;
        if (!judge_defence(answer, marking->solver, played, replies[i], &other))
            return left_open(marking);
        const Finding weak =
            other.reason == REASON_BETTER_DEFENCE && other.line
                ? wrong_move(marking, played, REASON_WEAK_DEFENCE, other.line, other.plies)
                : (Finding){0};
        free(other.line);
        if (weak.kind != FINDING_NONE)
            return weak;
    }
    return (Finding){0};
}

// Where the answer's defence leaves the model, it must be longer, or else a 変同.
static Finding compare_with_model(const Marking *marking) {
    const MainLine *model = &marking->model;
    const MainLine *answer = &marking->answer;
    const int played = marking->shared;
    const int left = answer->plies - played - 1;
    bool is_weaker = answer->plies < model->plies;
    if (answer->plies == model->plies && !main_line_spare(model)) {
        const Spare spare =
            best_play_spare(marking->solver, &answer->positions[played + 1], left, NULL);
        // The model's own defence may be no better.
        const Spare own =
            spare == SPARE_PIECE && !main_line_spare(answer)
                ? best_play_spare(marking->solver, &model->positions[played + 1], left, NULL)
                : SPARE_NONE;
        if (spare == SPARE_UNKNOWN || own == SPARE_UNKNOWN)
            return left_open(marking);
        is_weaker = spare == SPARE_PIECE && own == SPARE_NONE;
    }
    return is_weaker ? wrong_move(marking, played, REASON_WEAK_DEFENCE, model->moves, model->plies)
                     : (Finding){0};
}

static Finding find_fault(const Marking *marking) {
    const MainLine *answer = &marking->answer;
    Finding fault = {0};
    for (int played = answer->plies - 1; played >= marking->shared && !fault.kind; played--) {
        const bool attacking = answer->positions[played].turn == answer->attacker;
        // The model's own length is taken on trust.
        const bool meets_model = played == marking->shared && answer->plies <= marking->model.plies;
        if (!meets_model)
            fault = find_quicker(marking, played);
        if (!fault.kind && !attacking)
            fault =
                meets_model ? compare_with_model(marking) : find_better_defence(marking, played);
    }
    return fault;
}

// What an audit says of the move at which a right answer leaves the main line.
static Finding describe_difference(Marking *marking) {
    MainLine *main = &marking->main;
    const MainLine *answer = &marking->answer;
    follow_mirror(marking, main);
    int played = 0;
    while (played < MIN(main->plies, answer->plies) && main->moves[played] == answer->moves[played])
        played++;
    if (played == answer->plies || played == main->plies)
        return (Finding){0};
    const BudgetedSolver solver = budget_with_effort(marking->solver, LIKENESS_EFFORT);
    Finding finding;
    (main->positions[played].turn == main->attacker ? judge_check : judge_defence)(
        main, &solver, played, answer->moves[played], &finding);
    // A defence that is better than the main line's is no fault of the answer.
    if (finding.kind != FINDING_BAD_LINE && finding.kind != FINDING_NONE) {
        // Its moves are the audit's, and the line that they rejoin may be a mirror image.
        finding.rejoins = 0;
        return finding;
    }
    free(finding.line);
    return (Finding){0};
}

static Finding mark(Marking *marking, bool breaks_off) {
    follow_forms(marking);
    Finding finding = find_escape(marking);
    if (finding.kind != FINDING_NONE ||
        !main_line_is_well_formed(&marking->answer, marking->solver, breaks_off, &finding))
        return finding;
    finding = find_fault(marking);
    return finding.kind != FINDING_NONE ? finding : describe_difference(marking);
}

// Is the given line fit to mark by? Its checks must force mate; its lengths are taken on trust.
static bool is_usable(const MainLine *line, const BudgetedSolver *solver, bool breaks_off) {
    Finding fault = {0};
    bool usable = main_line_is_well_formed(line, solver, breaks_off, &fault);
    free(fault.line);
    for (int played = line->plies - 1; played >= 0 && usable; played--)
        usable = budget_mates(solver, &line->positions[played]) == VERDICT_MATE;
    return usable;
}

static bool choose_main_line(Marking *marking, Audit *audit, const AuditRequest *request) {
    const GivenLine *given = &request->line;
    MainLine *main = &marking->main;
    if (!set_line(marking, main, given->moves, given->count))
        return false;
    audit->verdict = VERDICT_MATE;
    audit->line_is_given = given->count > 0 && is_usable(main, marking->solver, given->breaks_off);
    if (!audit->line_is_given) {
        Solution solution;
        audit_solve(audit, marking->solver, marking->answer.positions, request, &solution);
        audit->longest = solution.longest;
        if (!set_line(marking, main, solution.line, solution.plies))
            return false;
    }
    audit->longest = MAX(audit->longest, main->plies);
    audit->spare = audit->verdict == VERDICT_MATE ? main_line_spare(main) : 0;
    return set_line(marking, &marking->model, main->moves, main->plies) &&
           (audit->verdict != VERDICT_MATE || audit_set_line(audit, main->moves, main->plies));
}

bool audit_mark(Audit *audit, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, GivenLine answer) {
    audit_reset(audit);
    const Limits limits = audit_request_limits(request);
    Budget budget;
    const BudgetedSolver budgeted = budget_begin_job(&budget, solver, attacker, &limits);
    Marking marking = {&budgeted, .main.classical = request->classical};
    bool succeeded = main_line_set(&marking.answer, pos, attacker, answer.moves, answer.count) &&
                     choose_main_line(&marking, audit, request);
    if (succeeded) {
        const bool has_line = audit->line_is_given || budget_stop(&budgeted) == STOP_NONE;
        Finding finding = has_line ? mark(&marking, answer.breaks_off) : left_open(&marking);
        finding.grade = finding_grade(&finding, audit->plies, request->classical);
        audit->grade = finding.kind == FINDING_BAD_LINE || finding.kind == FINDING_UNDECIDED
                           ? finding.grade
                           : GRADE_SOUND;
        succeeded = (finding.kind == FINDING_NONE || audit_add(audit, finding)) && !marking.failed;
    }
    main_line_free(&marking.main);
    main_line_free(&marking.model);
    main_line_free(&marking.answer);
    audit_set_usage(audit, &budgeted);
    return succeeded;
}
