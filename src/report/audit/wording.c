#include "report/audit/wording.h"

#include "report/terms.h"
#include "rules/setup.h"

#include <string.h>

// What is said of one move or piece, and of several: %s stands for them.
typedef struct {
    const char *name, *term, *one, *many;
} FindingWords;

// Those with a sentence that needs more than the moves have it in add_sentence().
static const FindingWords KINDS[FINDING_KIND_COUNT] = {
    [FINDING_NO_MATE] = {N_("no-mate"), "不詰"},
    [FINDING_IRREGULAR] = {N_("irregular")},
    [FINDING_BAD_LINE] = {N_("bad-line")},
    [FINDING_COOK] = {N_("cook"), "余詰", NN_("%s also mates", "%s also mate")},
    [FINDING_SPARE_PIECE] = {N_("spare-piece"), "駒余り"},
    [FINDING_TRANSPOSITION] = {N_("transposition"), "手順前後",
                               NN_("%s also mates, playing the same pieces in another order",
                                   "%s also mate, playing the same pieces in another order")},
    [FINDING_LONG_VARIATION] = {N_("long-variation"), "変長"},
    [FINDING_UNSPECIFIED] = {N_("unspecified"), "非限定",
                             NN_("%s also mates, but the defender can force the main line's play",
                                 "%s also mate, but the defender can force the main line's play")},
    [FINDING_DETOUR] = {N_("detour"), "迂回"},
    [FINDING_EQUAL_VARIATION] = {N_("equal-variation"), "変同",
                                 NN_("%s lasts as long, and no quickest mate leaves a piece",
                                     "%s last as long, and no quickest mate leaves a piece")},
    [FINDING_LAST_MOVE_DUAL] = {N_("last-move-dual"), "最終手余詰",
                                NN_("%s also mates", "%s also mate")},
    [FINDING_IDLE_PIECE] = {N_("idle-piece"), "飾り駒",
                            NN_("%s can be taken away", "%s can each be taken away")},
    [FINDING_UNDECIDED] = {N_("undecided")},
};

// These take the place of the kind's words.
static const FindingWords REASONS[REASON_COUNT] = {
    [REASON_NONE] = {""},
    [REASON_QUICKER] = {"quicker", "早詰",
                        NN_("%s also mates, and sooner", "%s also mate, and sooner")},
    [REASON_NEW_MATE] = {"new-mate"},
    [REASON_ILLEGAL] = {"illegal", NULL, N_("the move is illegal")},
    [REASON_NOT_CHECK] = {"not-check", NULL, N_("%s is not a check")},
    [REASON_UNFINISHED] = {"unfinished", NULL, N_("%s ends the line, and is not mate")},
    [REASON_ESCAPE] = {"escape", NULL, N_("%s escapes, so the check before it does not mate")},
    [REASON_BETTER_DEFENCE] = {"better-defence"},
    [REASON_WEAK_DEFENCE] = {"weak-defence", NULL, N_("%s is not the best defence")},
    [REASON_SLOWER] = {"slower", NULL, N_("%s is not the quickest mate")},
    [REASON_SLOWER_IN_SIDE_LINE] = {"slower-in-side-line", "変別",
                                    N_("%s is not the quickest mate against this defence")},
    [REASON_FUTILE_BLOCK] = {"futile-block", "無駄合",
                             N_("%s is a futile block, which does not count")},
    [REASON_OPEN_PROBLEM] = {"problem", NULL, N_("best play is not established")},
    [REASON_OPEN_CHECK] = {"check", NULL, NN_("%s may or may not mate", "%s may or may not mate")},
    [REASON_OPEN_RETURN] = {"cook-or-detour", NULL,
                            NN_("%s mates, and may or may not be a cook",
                                "%s mate, and may or may not be cooks")},
    [REASON_OPEN_ESCAPE] = {"defence", NULL,
                            NN_("%s may or may not escape", "%s may or may not escape")},
    [REASON_OPEN_DEFENCE] = {"defence", NULL,
                             NN_("%s loses, but may be as good as the main line or better",
                                 "%s lose, but may be as good as the main line or better")},
    [REASON_OPEN_PIECE] = {"piece", NULL, NN_("%s may be idle", "%s may be idle")},
};

static const struct {
    const char *name, *term;
} GRADES[GRADE_COUNT] = {
    [GRADE_OPEN] = {""},
    [GRADE_SOUND] = {N_("sound"), "完全"},
    [GRADE_BLEMISHED] = {N_("blemished"), "キズあり"},
    [GRADE_UNSOUND] = {N_("unsound"), "不完全"},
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

static bool has_plural(const Finding *finding) {
    return words_of(finding)->many || finding->kind == FINDING_LONG_VARIATION ||
           finding->kind == FINDING_DETOUR || finding->reason == REASON_BETTER_DEFENCE;
}

bool findings_are_alike(const Finding *a, const Finding *b) {
    if (a->kind != b->kind || a->reason != b->reason || a->ply != b->ply || a->delay != b->delay ||
        a->reason == REASON_NEW_MATE || !has_plural(a))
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

// What the findings are about: pieces or moves. Some are about neither.
static void add_subjects(const AuditReport *report, const Finding *findings, int count,
                         Buffer *out) {
    const Position *pos = report->pos;
    for (int i = 0; i < count; i++) {
        const Finding *finding = &findings[i];
        if (finding->square != NO_SQUARE)
            buffer_printf(
                out, _("the %s on %s"),
                piece_text(pos->rules, piece_kind(pos->board[finding->square]), report->notation),
                square_text(pos->rules, finding->square, report->notation).text);
        else if (finding->move != NO_MOVE)
            buffer_add(out, move_at(report, finding, finding->ply, finding->move).text);
        else
            return;
        if (i + 1 < count)
            buffer_add(out, i + 2 < count ? _(", ") : C_("between findings", " and "));
    }
}

static HandText spare_of(const AuditReport *report, const Finding *finding) {
    const Position end = position_along(report->pos, finding->line, finding->plies);
    return hand_text(end.rules, end.hand[report->attacker], report->notation);
}

static void add_long_variation(const AuditReport *report, const Finding *finding, int count,
                               const char *moves, Buffer *out) {
    const Numeral plies = numeral(finding->plies);
    if (count == 1)
        buffer_printf(out, _("%s lasts to ply %s, and a quickest mate leaves %s in hand"), moves,
                      plies.text, spare_of(report, finding).text);
    else
        buffer_printf(out, _("%s last to ply %s, and a quickest mate leaves a piece in hand"),
                      moves, plies.text);
}

static void add_better_defence(const AuditReport *report, const Finding *finding, int count,
                               const char *moves, Buffer *out) {
    buffer_printf(out,
                  finding->plies > report->audit->plies
                      ? n_("%s is a better defence: mate at ply %s",
                           "%s are better defences: mate at ply %s", count)
                      : n_("%s is a better defence: mate at ply %s, with nothing left in hand",
                           "%s are better defences: mate at ply %s, with nothing left in hand",
                           count),
                  moves, numeral(finding->plies).text);
}

static void add_filled(const char *sentence, const char *subjects, Buffer *out) {
    const char *slot = strstr(sentence, "%s");
    if (slot)
        buffer_printf(out, "%.*s%s%s", (int)(slot - sentence), sentence, subjects, slot + 2);
    else
        buffer_add(out, sentence);
}

static void add_sentence(const AuditReport *report, const Finding *finding, int count,
                         const char *subjects, Buffer *out) {
    const FindingWords *words = words_of(finding);
    Error irregularity;
    if (finding->kind == FINDING_IRREGULAR && position_irregularity(report->pos, &irregularity))
        buffer_add(out, irregularity.message);
    else if (finding->kind == FINDING_NO_MATE)
        buffer_add(out, finding->plies == 0 && report->pos->turn == report->attacker
                            ? _("there is no check")
                            : _("the king escapes"));
    else if (finding->reason == REASON_UNFINISHED && finding->plies == 0)
        buffer_add(out, _("there are no moves"));
    else if (finding->kind == FINDING_SPARE_PIECE)
        buffer_printf(out, _("%s mates with %s in hand"), subjects, spare_of(report, finding).text);
    else if (finding->kind == FINDING_LONG_VARIATION)
        add_long_variation(report, finding, count, subjects, out);
    else if (finding->kind == FINDING_DETOUR)
        buffer_printf(
            out,
            n_("%s also mates, but the defender can force the main line's play, %s plies late",
               "%s also mate, but the defender can force the main line's play, %s plies late",
               count),
            subjects, numeral(finding->delay).text);
    else if (finding->reason == REASON_BETTER_DEFENCE)
        add_better_defence(report, finding, count, subjects, out);
    else if (finding->reason == REASON_NEW_MATE)
        buffer_printf(
            out,
            _("%s also mates: on the way back to the main line it opens a new mate, %s at ply %s"),
            subjects,
            move_at(report, finding, finding->new_mate, finding->line[finding->new_mate - 1]).text,
            numeral(finding->new_mate).text);
    else
        add_filled(n_(words->one, words->many, count), subjects, out);
}

// English has the Japanese term beside its own.
static void add_term(const char *name, const char *term, Buffer *out) {
    if (term && language_in_use() == LANGUAGE_ENGLISH)
        buffer_printf(out, "%s (%s)", name, term);
    else
        buffer_add(out, term ? term : _(name));
}

void findings_add_ply(const Finding *finding, Buffer *out) {
    const bool is_cook = finding->kind == FINDING_COOK;
    if (finding->ply == 1)
        buffer_add(out, is_cook ? C_("before a cook", "Ply 1, ") : _("Ply 1, "));
    else if (finding->ply > 1)
        buffer_printf(out, is_cook ? C_("before a cook", "Ply %s, ") : _("Ply %s, "),
                      numeral(finding->ply).text);
}

void findings_describe(const AuditReport *report, const Finding *findings, int count, Buffer *out) {
    const FindingWords *kind = &KINDS[findings->kind];
    const char *term = words_of(findings)->term;
    add_term(kind->name, term ? term : kind->term, out);
    buffer_add(out, _(": "));
    Buffer subjects = {0};
    add_subjects(report, findings, count, &subjects);
    add_sentence(report, findings, count, buffer_text(&subjects), out);
    out->failed |= subjects.failed;
    buffer_free(&subjects);
}

const char *audit_report_outcome(const AuditReport *report) {
    const Grade grade = report->audit->grade;
    if (grade == GRADE_OPEN)
        return N_("undecided");
    if (report->is_marking)
        return grade == GRADE_UNSOUND ? N_("wrong") : N_("right");
    return grade_name(grade);
}

void audit_report_summarise(const AuditReport *report, Buffer *out) {
    const Audit *audit = report->audit;
    add_term(audit_report_outcome(report), report->is_marking ? NULL : GRADES[audit->grade].term,
             out);
    const char *separator = _(": ");
    for (FindingKind kind = FINDING_NO_MATE; kind < FINDING_KIND_COUNT; kind++) {
        const int count = audit_count(audit, kind);
        if (count > 0 && !report->is_marking) {
            buffer_add(out, separator);
            // TRANSLATORS: a count of findings, and their kind.
            buffer_printf(out, _("%d %s"), count, _(KINDS[kind].name));
            separator = _(", ");
        }
    }
    // TRANSLATORS: after the grade, the limit that left something open.
    if (audit->limit != STOP_NONE)
        buffer_printf(out, C_("after a grade", "; %s"), limit_text(audit->limit));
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
