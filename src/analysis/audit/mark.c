// Marking a submitted answer. It is read from its end, where the first move that is not best shows
// as a length that does not fit.

#include "analysis/audit/likeness.h"

#include <stdlib.h>

typedef struct {
    const Desk *desk;
    MainLine main, answer;
    int shared; // how many moves the two begin with
} Marking;

static Finding left_open(const Marking *marking) {
    Path path;
    path_set(&path, marking->answer.moves, marking->answer.plies);
    return finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &path);
}

// The answer's move after `played` is wrong, and `better` follows from there in its place.
static Finding wrong_move(const Marking *marking, int played, Reason reason, const Move *better,
                          int count) {
    Path path;
    path_set(&path, marking->answer.moves, played);
    path_add(&path, better, count);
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
        const Answer escape = desk_ask(marking->desk, pos, (Question){.within = ANY_PLIES});
        if (escape.verdict == VERDICT_UNKNOWN)
            return left_open(marking);
        if (escape.verdict == VERDICT_NOMATE) {
            Path path;
            main_line_branch(answer, ply, escape.move, &path);
            path.count -= escape.move == NO_MOVE;
            return finding_of(FINDING_BAD_LINE, REASON_ESCAPE, ply + 1, &path);
        }
    }
    return (Finding){0};
}

static Reason fault_of(const Marking *marking, int played, const Solution *best) {
    const MainLine *answer = &marking->answer;
    const int left = answer->plies - played;
    if (answer->positions[played].turn == answer->attacker) {
        const bool is_side_line = answer->positions[marking->shared].turn != answer->attacker;
        if (best->longest >= left)
            return REASON_NONE;
        return is_side_line ? REASON_SLOWER_IN_SIDE_LINE : REASON_SLOWER;
    }
    if (best->longest < left)
        return REASON_FUTILE_BLOCK;
    const bool wastes_hand = main_line_spare(answer) && !best->spare;
    const bool is_weaker = best->plies > left || (best->plies == left && wastes_hand);
    // Where the solver too plays this defence, the difference lies in the attacker's later moves.
    return is_weaker && best->line[0] != answer->moves[played] ? REASON_WEAK_DEFENCE : REASON_NONE;
}

static Finding find_fault(const Marking *marking) {
    const MainLine *main = &marking->main;
    for (int played = marking->answer.plies - 1; played >= marking->shared; played--) {
        Solution best;
        if (!desk_solve(marking->desk, &marking->answer.positions[played], &best))
            return left_open(marking);
        // Here the composer's line is the measure, unless the solver's is proved.
        if (played == marking->shared && played < main->plies && !best.shortest) {
            best.plies = main->plies - played;
            best.longest = MAX(best.longest, best.plies);
            best.spare = main_line_spare(main);
            for (int i = 0; i < best.plies; i++)
                best.line[i] = main->moves[played + i];
        }
        const Reason reason = fault_of(marking, played, &best);
        if (reason != REASON_NONE)
            return wrong_move(marking, played, reason, best.line, best.plies);
    }
    return (Finding){0};
}

// How a right answer differs from the main line.
static Finding describe_difference(const Marking *marking) {
    const MainLine *main = &marking->main;
    const MainLine *answer = &marking->answer;
    const int played = marking->shared;
    if (played == answer->plies || played == main->plies)
        return (Finding){0};
    Finding finding = {0};
    FindingKind kind = FINDING_COOK;
    if (answer->positions[played].turn != answer->attacker)
        kind = answer->plies > main->plies ? FINDING_LONG_VARIATION : FINDING_EQUAL_VARIATION;
    else if (judge_check(main, marking->desk, played, answer->moves[played], &finding) &&
             finding.kind != FINDING_NONE)
        kind = finding.kind;
    free(finding.line);
    Path path;
    path_set(&path, answer->moves, answer->plies);
    return finding_of(kind, answer->plies < main->plies ? REASON_QUICKER : REASON_NONE, played + 1,
                      &path);
}

static Finding mark(Marking *marking, bool breaks_off) {
    const MainLine *main = &marking->main;
    const MainLine *answer = &marking->answer;
    while (marking->shared < MIN(main->plies, answer->plies) &&
           main->moves[marking->shared] == answer->moves[marking->shared])
        marking->shared++;
    Finding finding = find_escape(marking);
    if (finding.kind != FINDING_NONE ||
        !main_line_is_well_formed(answer, marking->desk, breaks_off, &finding))
        return finding;
    finding = find_fault(marking);
    return finding.kind != FINDING_NONE ? finding : describe_difference(marking);
}

// Is the given line fit to mark by? Its checks must force mate; its lengths are taken on trust.
static bool is_usable(const MainLine *line, const Desk *desk, bool breaks_off) {
    Finding fault = {0};
    bool usable = main_line_is_well_formed(line, desk, breaks_off, &fault);
    free(fault.line);
    for (int played = line->plies - 1; played >= 0 && usable; played--)
        usable = desk_mates(desk, &line->positions[played]) == VERDICT_MATE;
    return usable;
}

static bool choose_main_line(Marking *marking, Audit *audit, const Position *pos, GivenLine given) {
    const Desk *desk = marking->desk;
    MainLine *main = &marking->main;
    if (!main_line_set(main, pos, desk->attacker, given.moves, given.count))
        return false;
    audit->verdict = VERDICT_MATE;
    audit->line_is_given = given.count > 0 && is_usable(main, desk, given.breaks_off);
    if (!audit->line_is_given) {
        Solution solution;
        desk_solve(desk, pos, &solution);
        audit->verdict = solution.verdict;
        audit->line_is_proved = solution.shortest;
        audit->longest = solution.longest;
        if (!main_line_set(main, pos, desk->attacker, solution.line, solution.plies))
            return false;
    }
    audit->longest = MAX(audit->longest, main->plies);
    audit->spare = audit->verdict == VERDICT_MATE ? main_line_spare(main) : 0;
    return audit_set_line(audit, main->moves, main->plies);
}

bool audit_mark(Audit *audit, Solver *solver, const Position *pos, Color attacker,
                const AuditRequest *request, GivenLine answer) {
    audit_reset(audit);
    Budget budget;
    budget_begin(&budget, &request->limits);
    const Desk desk = {&budget, solver, attacker, .reports = true};
    Marking marking = {.desk = &desk};
    bool succeeded = choose_main_line(&marking, audit, pos, request->line) &&
                     main_line_set(&marking.answer, pos, attacker, answer.moves, answer.count);
    if (succeeded) {
        const bool has_line = audit->line_is_given || budget.stop == STOP_NONE;
        const Finding finding = has_line ? mark(&marking, answer.breaks_off) : left_open(&marking);
        audit->sound = finding.kind == FINDING_BAD_LINE    ? SOUND_NO
                       : finding.kind == FINDING_UNDECIDED ? SOUND_UNKNOWN
                                                           : SOUND_YES;
        succeeded = finding.kind == FINDING_NONE || audit_add(audit, finding);
    }
    main_line_free(&marking.main);
    main_line_free(&marking.answer);
    audit->used = desk_progress(&desk);
    audit->limit = budget.stop;
    return succeeded;
}
