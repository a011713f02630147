#include "report/audit/wording.h"

#include "report/terms.h"
#include "rules/setup.h"

// What is said of one move, and of several.
typedef struct {
    const char *name, *term, *one, *many;
} FindingWords;

static const FindingWords KINDS[FINDING_KIND_COUNT] = {
    [FINDING_NO_MATE] = {"no-mate", "不詰", "the king escapes"},
    [FINDING_IRREGULAR] = {"irregular"},
    [FINDING_BAD_LINE] = {"bad-line"},
    [FINDING_COOK] = {"cook", "余詰", "also mates", "also mate"},
    [FINDING_SPARE_PIECE] = {"spare-piece", "駒余り", "mates"},
    [FINDING_TRANSPOSITION] = {"transposition", "手順前後",
                               "also mates, playing the same pieces in another order",
                               "also mate, playing the same pieces in another order"},
    [FINDING_LONG_VARIATION] = {"long-variation", "変長", "lasts", "last"},
    [FINDING_UNSPECIFIED] = {"unspecified", "非限定",
                             "also mates, but the defender can force the main line's play",
                             "also mate, but the defender can force the main line's play"},
    [FINDING_DETOUR] = {"detour", "迂回", "also mates", "also mate"},
    [FINDING_EQUAL_VARIATION] = {"equal-variation", "変同",
                                 "lasts as long, and no quickest mate leaves a piece",
                                 "last as long, and no quickest mate leaves a piece"},
    [FINDING_LAST_MOVE_DUAL] = {"last-move-dual", "最終手余詰", "also mates", "also mate"},
    [FINDING_IDLE_PIECE] = {"idle-piece", "飾り駒", "can be taken away", "can each be taken away"},
    [FINDING_UNDECIDED] = {"undecided"},
};

// These take the place of the kind's words.
static const FindingWords REASONS[REASON_COUNT] = {
    [REASON_NONE] = {""},
    [REASON_QUICKER] = {"quicker", "早詰", "also mates, and sooner", "also mate, and sooner"},
    [REASON_NEW_MATE] = {"new-mate"},
    [REASON_ILLEGAL] = {"illegal", NULL, "the move is illegal"},
    [REASON_NOT_CHECK] = {"not-check", NULL, "is not a check"},
    [REASON_UNFINISHED] = {"unfinished", NULL, "ends the line, and is not mate"},
    [REASON_ESCAPE] = {"escape", NULL, "escapes, so the check before it does not mate"},
    [REASON_BETTER_DEFENCE] = {"better-defence", NULL, "is a better defence",
                               "are better defences"},
    [REASON_WEAK_DEFENCE] = {"weak-defence", NULL, "is not the best defence"},
    [REASON_SLOWER] = {"slower", NULL, "is not the quickest mate"},
    [REASON_SLOWER_IN_SIDE_LINE] = {"slower-in-side-line", "変別",
                                    "is not the quickest mate against this defence"},
    [REASON_FUTILE_BLOCK] = {"futile-block", "無駄合", "is a futile block, which does not count"},
    [REASON_OPEN_PROBLEM] = {"problem", NULL, "best play is not established"},
    [REASON_OPEN_CHECK] = {"check", NULL, "may or may not mate", "may or may not mate"},
    [REASON_OPEN_RETURN] = {"cook-or-detour", NULL, "mates, and may or may not be a cook",
                            "mate, and may or may not be cooks"},
    [REASON_OPEN_ESCAPE] = {"defence", NULL, "may or may not escape", "may or may not escape"},
    [REASON_OPEN_DEFENCE] = {"defence", NULL,
                             "loses, but may be as good as the main line or better",
                             "lose, but may be as good as the main line or better"},
    [REASON_OPEN_PIECE] = {"piece", NULL, "may be idle", "may be idle"},
};

static const struct {
    const char *name, *term;
} GRADES[GRADE_COUNT] = {
    [GRADE_OPEN] = {""},
    [GRADE_SOUND] = {"sound", "完全"},
    [GRADE_BLEMISHED] = {"blemished", "キズあり"},
    [GRADE_UNSOUND] = {"unsound", "不完全"},
};

const char *finding_kind_name(FindingKind kind) {
    return KINDS[kind].name;
}

const char *reason_name(Reason reason) {
    return REASONS[reason].name;
}

const char *grade_name(Grade grade) {
    return GRADES[grade].name;
}

static const FindingWords *words_of(const Finding *finding) {
    return REASONS[finding->reason].one ? &REASONS[finding->reason] : &KINDS[finding->kind];
}

bool findings_are_alike(const Finding *a, const Finding *b) {
    if (a->kind != b->kind || a->reason != b->reason || a->ply != b->ply || a->delay != b->delay ||
        a->reason == REASON_NEW_MATE || !words_of(a)->many)
        return false;
    // Each idea that cooks the problem needs a repair, and so a line, of its own.
    if (a->kind == FINDING_COOK)
        return move_from(a->move) == move_from(b->move) && a->plies == b->plies &&
               move_to(a->line[a->plies - 1]) == move_to(b->line[b->plies - 1]);
    return a->plies == b->plies ||
           (a->kind != FINDING_LONG_VARIATION && a->kind != FINDING_BAD_LINE);
}

// A move that could be played at `ply` of the finding's line.
static MoveText move_at(const AuditReport *report, const Finding *finding, int ply, Move move) {
    const Position pos = position_along(report->pos, finding->line, ply - 1);
    return move_text(&pos, move, ply > 1 ? finding->line[ply - 2] : NO_MOVE, report->notation);
}

// What the findings are about: pieces or moves, and then a space. Some are about neither.
static void add_subjects(const AuditReport *report, const Finding *findings, int count,
                         Buffer *out) {
    const Position *pos = report->pos;
    for (int i = 0; i < count; i++) {
        const Finding *finding = &findings[i];
        if (finding->square != NO_SQUARE)
            buffer_printf(
                out, "the %s on %s",
                piece_text(pos->rules, piece_kind(pos->board[finding->square]), report->notation),
                square_text(pos->rules, finding->square, report->notation).text);
        else if (finding->move != NO_MOVE)
            buffer_add(out, move_at(report, finding, finding->ply, finding->move).text);
        else
            return;
        buffer_add(out, i + 2 < count ? ", " : i + 2 == count ? " and " : " ");
    }
}

static HandText spare_of(const AuditReport *report, const Finding *finding) {
    const Position end = position_along(report->pos, finding->line, finding->plies);
    return hand_text(end.rules, end.hand[report->attacker], report->notation);
}

// What the words leave to be filled in.
static void add_details(const AuditReport *report, const Finding *finding, int count, Buffer *out) {
    if (finding->kind == FINDING_SPARE_PIECE)
        buffer_printf(out, " with %s in hand", spare_of(report, finding).text);
    else if (finding->kind == FINDING_LONG_VARIATION)
        buffer_printf(out, " to ply %d, and a quickest mate leaves %s in hand", finding->plies,
                      count > 1 ? "a piece" : spare_of(report, finding).text);
    else if (finding->kind == FINDING_DETOUR)
        buffer_printf(out, ", but the defender can force the main line's play, %d plies late",
                      finding->delay);
    else if (finding->reason == REASON_BETTER_DEFENCE)
        buffer_printf(out, ": mate at ply %d%s", finding->plies,
                      finding->plies > report->audit->plies ? "" : ", with nothing left in hand");
    else if (finding->reason == REASON_NEW_MATE)
        buffer_printf(
            out, ": on the way back to the main line it opens a new mate, %s at ply %d",
            move_at(report, finding, finding->new_mate, finding->line[finding->new_mate - 1]).text,
            finding->new_mate);
}

void findings_describe(const AuditReport *report, const Finding *findings, int count, Buffer *out) {
    const Finding *first = findings;
    const FindingWords *words = words_of(first);
    const char *term = words->term ? words->term : KINDS[first->kind].term;
    buffer_add(out, KINDS[first->kind].name);
    if (term)
        buffer_printf(out, " (%s)", term);
    buffer_add(out, ": ");
    Error irregularity;
    if (first->kind == FINDING_IRREGULAR && position_irregularity(report->pos, &irregularity)) {
        buffer_add(out, irregularity.message);
    } else if (first->kind == FINDING_NO_MATE && first->plies == 0) {
        buffer_add(out, report->pos->turn == report->attacker ? "there is no check" : words->one);
    } else if (first->reason == REASON_UNFINISHED && first->plies == 0) {
        buffer_add(out, "there are no moves");
    } else {
        add_subjects(report, findings, count, out);
        buffer_add(out, count > 1 ? words->many : words->one);
        add_details(report, first, count, out);
    }
}

const char *audit_report_outcome(const AuditReport *report) {
    const Grade grade = report->audit->grade;
    if (grade == GRADE_OPEN)
        return "undecided";
    if (report->is_marking)
        return grade == GRADE_UNSOUND ? "wrong" : "right";
    return grade_name(grade);
}

void audit_report_summarise(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    buffer_add(out, audit_report_outcome(report));
    if (!report->is_marking && audit->grade != GRADE_OPEN)
        buffer_printf(out, " (%s)", GRADES[audit->grade].term);
    const char *separator = ": ";
    for (FindingKind kind = FINDING_NO_MATE; kind < FINDING_KIND_COUNT; kind++) {
        const int count = audit_count(audit, kind);
        if (count > 0 && !report->is_marking) {
            buffer_printf(out, "%s%d %s", separator, count, KINDS[kind].name);
            separator = ", ";
        }
    }
    if (audit->limit != STOP_NONE)
        buffer_printf(out, "; %s", limit_text(audit->limit));
}

bool audit_report_contradicts_file(const AuditReport *report) {
    const Audit *audit = report->audit;
    const int stated = report->stated_plies;
    if (report->is_marking || stated == STATED_NOTHING || audit->verdict != VERDICT_MATE ||
        stated == audit->plies || stated == audit->longest)
        return false;
    // A line that a limit cut off might yet have come to the stated length.
    return stated == STATED_NO_MATE || audit->line_is_given || audit->line_is_proved ||
           !audit->limit;
}
