#include "analysis/audit/audit.h"

#include "analysis/audit/docket.h"
#include "rules/legality.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "search/length/tie_break.h"

#include <stdlib.h>

// How often the solver's line may give way to a better one that the audit itself turns up.
enum { MAX_AMENDMENTS = 40 };

typedef struct {
    Audit *audit;
    const Position *pos;
    const AuditRequest *request;
    const Desk *desk;
    MainLine line;
    Docket docket;
    bool failed; // out of memory
} Inquiry;

static void add(Inquiry *inquiry, Finding finding) {
    inquiry->failed |= !audit_add(inquiry->audit, finding);
}

static bool take_line(Inquiry *inquiry, const Move *moves, int count) {
    inquiry->failed |=
        !main_line_set(&inquiry->line, inquiry->pos, inquiry->desk->attacker, moves, count) ||
        !docket_fill(&inquiry->docket, &inquiry->line);
    return !inquiry->failed;
}

// The finding, if any, that shows the line to be the wrong one to audit. In the solver's line, when
// that is not proved shortest, a quicker mate or a longer defence is the solver's fault and not the
// problem's.
static Finding *find_upset(const Inquiry *inquiry) {
    const Audit *audit = inquiry->audit;
    const bool may_amend = !audit->line_is_given && !audit->line_is_proved;
    for (int i = 0; i < inquiry->docket.count; i++) {
        Finding *finding = &inquiry->docket.cases[i].finding;
        if (finding->reason == REASON_ESCAPE ||
            (may_amend &&
             (finding->reason == REASON_QUICKER || finding->reason == REASON_BETTER_DEFENCE)))
            return finding->line ? finding : NULL;
    }
    return NULL;
}

static bool is_over(const Inquiry *inquiry) {
    const Docket *docket = &inquiry->docket;
    for (int i = 0; i < docket->count && inquiry->request->first_flaw; i++)
        if (finding_is_flaw(docket->cases[i].finding.kind, inquiry->request->classical))
            return true;
    return docket->open == 0 || inquiry->desk->budget->stop != STOP_NONE;
}

// Hears the docket to its end, or until a finding upsets the line.
static Finding *hear(Inquiry *inquiry) {
    const AuditRequest *request = inquiry->request;
    Finding *upset = NULL;
    while (!upset && !is_over(inquiry)) {
        docket_hear(&inquiry->docket, inquiry->desk, request->threads, request->first_flaw);
        upset = find_upset(inquiry);
    }
    return upset;
}

static void report_line(Inquiry *inquiry, bool is_doubtful) {
    Audit *audit = inquiry->audit;
    const MainLine *line = &inquiry->line;
    Docket *docket = &inquiry->docket;
    audit->spare = main_line_spare(line);
    audit->longest = MAX(audit->longest, line->plies);
    bool defences_fall = true;
    for (int i = 0; i < docket->count; i++) {
        Case *item = &docket->cases[i];
        defences_fall &= item->is_judged || item->finding.reason != REASON_OPEN_DEFENCE;
        // The solver's line is never "bad": with a proved length, this is a matter of taste.
        if (!audit->line_is_given && item->finding.kind == FINDING_BAD_LINE) {
            free(item->finding.line);
            item->finding = (Finding){0};
        }
    }
    if (defences_fall)
        audit->verdict = VERDICT_MATE;

    Path path;
    path_set(&path, line->moves, line->plies);
    const bool is_certain = audit->line_is_given || audit->line_is_proved || docket->open == 0;
    if (audit->spare && is_certain && !is_doubtful)
        add(inquiry, finding_of(FINDING_SPARE_PIECE, REASON_NONE, line->plies, &path));
    if (is_doubtful)
        add(inquiry, finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &path));
    const bool lists_open = !inquiry->request->first_flaw || inquiry->desk->budget->stop;
    inquiry->failed |= !audit_set_line(audit, line->moves, line->plies) ||
                       (!is_doubtful && !docket_report(docket, audit, lists_open));
}

// Returns false if the line is so bad that the solver's must take its place.
static bool audit_given_line(Inquiry *inquiry) {
    const GivenLine *given = &inquiry->request->line;
    Finding fault;
    if (!take_line(inquiry, given->moves, given->count))
        return false;
    if (!main_line_is_well_formed(&inquiry->line, inquiry->desk, given->breaks_off, &fault)) {
        add(inquiry, fault);
        return fault.kind == FINDING_UNDECIDED;
    }
    inquiry->audit->line_is_given = true;
    Finding *escape = hear(inquiry);
    if (!escape) {
        report_line(inquiry, false);
        return true;
    }
    inquiry->audit->line_is_given = false;
    add(inquiry, *escape);
    *escape = (Finding){0};
    return false;
}

// The likeliest check, and the defence to it.
static void report_no_mate(Inquiry *inquiry) {
    const Color attacker = inquiry->desk->attacker;
    Position pos = *inquiry->pos;
    Path path;
    path.count = 0;
    Move checks[MAX_MOVES];
    const int count = pos.turn == attacker ? legal_checks(&pos, checks) : 0;
    if (count > 0) {
        sort_checks(orientation_of(&pos, attacker), &pos, false, checks, count);
        path_push(&path, checks[0]);
        position_play(&pos, checks[0]);
    }
    if (pos.turn != attacker) {
        const Answer escape = desk_ask(inquiry->desk, &pos, (Question){.within = ANY_PLIES});
        if (escape.verdict == VERDICT_NOMATE && escape.move != NO_MOVE)
            path_push(&path, escape.move);
    }
    add(inquiry, finding_of(FINDING_NO_MATE, REASON_NONE, 0, &path));
}

static void audit_own_line(Inquiry *inquiry) {
    Audit *audit = inquiry->audit;
    Solution solution;
    desk_solve(inquiry->desk, inquiry->pos, &solution);
    audit->verdict = solution.verdict;
    audit->line_is_proved = solution.shortest;
    audit->longest = solution.shortest ? solution.longest : 0;
    if (solution.verdict == VERDICT_NOMATE)
        report_no_mate(inquiry);
    if (solution.verdict == VERDICT_UNKNOWN)
        add(inquiry, finding_of(FINDING_UNDECIDED, REASON_OPEN_PROBLEM, 0, &(Path){0}));
    if (solution.verdict != VERDICT_MATE || !take_line(inquiry, solution.line, solution.plies))
        return;
    const bool is_settled = inquiry->request->first_flaw && solution.shortest && solution.spare;
    const Finding *upset = is_settled ? NULL : hear(inquiry);
    for (int i = 0; upset && i < MAX_AMENDMENTS; i++) {
        if (!take_line(inquiry, upset->line, upset->plies))
            return;
        upset = hear(inquiry);
    }
    report_line(inquiry, upset != NULL);
}

static bool examine(Audit *audit, const Desk *desk, const Position *pos,
                    const AuditRequest *request) {
    audit_reset(audit);
    Inquiry inquiry = {audit, pos, request, .desk = desk};
    const bool has_line = request->line.count > 0 || request->line.breaks_off;
    if (!has_line || (!audit_given_line(&inquiry) && !request->first_flaw && !inquiry.failed))
        audit_own_line(&inquiry);
    docket_free(&inquiry.docket);
    main_line_free(&inquiry.line);
    audit_conclude(audit, request->classical);
    return !inquiry.failed;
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

static bool find_idle_pieces(Audit *audit, const Desk *desk, const Position *pos,
                             const AuditRequest *request) {
    const AuditRequest again = {{audit->line, audit->plies, false},
                                request->classical,
                                .first_flaw = true,
                                .threads = request->threads};
    Path path;
    path_set(&path, audit->line, audit->plies);
    Audit trial = {0};
    bool succeeded = true;
    FOR_EACH_SQUARE (square, position_occupied(pos)) {
        Position without;
        if (!succeeded || !position_without(pos, desk->attacker, square, &without) ||
            !line_is_legal(without, audit->line, audit->plies))
            continue;
        succeeded = examine(&trial, desk, &without, &again);
        if (!succeeded || trial.sound == SOUND_NO || trial.plies > audit->plies)
            continue;
        Finding finding = trial.sound == SOUND_YES
                              ? finding_of(FINDING_IDLE_PIECE, REASON_NONE, 0, &path)
                              : finding_of(FINDING_UNDECIDED, REASON_OPEN_PIECE, 0, &path);
        finding.square = square;
        succeeded = audit_add(audit, finding);
    }
    audit_free(&trial);
    audit_conclude(audit, request->classical);
    return succeeded;
}

bool audit_run(Audit *audit, Solver *solver, const Position *pos, Color attacker,
               const AuditRequest *request) {
    Budget budget;
    budget_begin(&budget, &request->limits);
    const Desk desk = {&budget, solver, attacker, .reports = true};
    bool succeeded = examine(audit, &desk, pos, request);
    if (succeeded && request->idle && audit->line &&
        (audit->sound == SOUND_YES || !request->first_flaw))
        succeeded = find_idle_pieces(audit, &desk, pos, request);
    audit->used = desk_progress(&desk);
    audit->limit = budget.stop;
    return succeeded;
}
