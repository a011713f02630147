#include "cli/composer/wording.h"

#include "cli/report.h"
#include "rules/movegen.h"

static const struct {
    const char *name, *term;
} KINDS[FINDING_KIND_COUNT] = {
    [FINDING_NO_MATE] = {"no-mate", "不詰"},
    [FINDING_IRREGULAR] = {"irregular", ""},
    [FINDING_BAD_LINE] = {"bad-line", ""},
    [FINDING_COOK] = {"cook", "余詰"},
    [FINDING_SPARE_PIECE] = {"spare-piece", "駒余り"},
    [FINDING_TRANSPOSITION] = {"transposition", "手順前後"},
    [FINDING_LONG_VARIATION] = {"long-variation", "変長"},
    [FINDING_LAST_MOVE_DUAL] = {"last-move-dual", "最終手余詰"},
    [FINDING_UNSPECIFIED] = {"unspecified", "非限定"},
    [FINDING_DETOUR] = {"detour", "迂回"},
    [FINDING_EQUAL_VARIATION] = {"equal-variation", "変同"},
    [FINDING_IDLE_PIECE] = {"idle-piece", "飾り駒"},
    [FINDING_UNDECIDED] = {"undecided", ""},
};

// `text` follows the move, and `term` takes the place of the kind's.
static const struct {
    const char *name, *term, *text;
} REASONS[REASON_COUNT] = {
    [REASON_NONE] = {"", "", ""},
    [REASON_QUICKER] = {"quicker", "早詰", ""},
    [REASON_NEW_MATE] = {"new-mate", "", ""},
    [REASON_OPEN_ESCAPE] = {"defence", "", "may escape"},
    [REASON_ILLEGAL] = {"illegal", "", "the move is illegal"},
    [REASON_NOT_CHECK] = {"not-check", "", "is not a check"},
    [REASON_UNFINISHED] = {"unfinished", "", "ends the line, and is not mate"},
    [REASON_ESCAPE] = {"escape", "", "escapes, so the check before it does not mate"},
    [REASON_BETTER_DEFENCE] = {"better-defence", "", "is a better defence"},
    [REASON_WEAK_DEFENCE] = {"weak-defence", "", "is not the best defence"},
    [REASON_SLOWER] = {"slower", "", "is not the quickest mate"},
    [REASON_SLOWER_IN_SIDE_LINE] = {"slower-in-side-line", "変別",
                                    "is slow: the quicker mate makes this a side line"},
    [REASON_FUTILE_BLOCK] = {"futile-block", "無駄合", "is a futile block, which does not count"},
    [REASON_OPEN_PROBLEM] = {"problem", "", "the main line is not established"},
    [REASON_OPEN_CHECK] = {"check", "", "may or may not mate"},
    [REASON_OPEN_RETURN] = {"cook-or-detour", "", "mates, perhaps only by a detour"},
    [REASON_OPEN_DEFENCE] = {"defence", "", "may be a longer defence"},
    [REASON_OPEN_PIECE] = {"piece", "", "may be idle"},
};

const char *finding_kind_name(FindingKind kind) {
    return KINDS[kind].name;
}

const char *reason_name(Reason reason) {
    return REASONS[reason].name;
}

MoveText finding_move_text(const Review *review, const Finding *finding) {
    const int played = finding->ply - 1;
    const Position pos = position_along(&review->problem->pos, finding->line, played);
    const Move previous = played > 0 ? finding->line[played - 1] : NO_MOVE;
    return move_text(&pos, finding->move, previous, review->options->notation);
}

// What the finding is about: a piece or a move, and then a space. Some are about neither.
static void add_subject(const Review *review, const Finding *finding, Buffer *out) {
    const Position *start = &review->problem->pos;
    const Notation notation = review->options->notation;
    if (finding->square != NO_SQUARE) {
        buffer_printf(out, "the %s on %s ",
                      piece_text(start->rules, piece_kind(start->board[finding->square]), notation),
                      square_text(start->rules, finding->square, notation).text);
    } else if (finding->move != NO_MOVE) {
        buffer_printf(out, "%s ", finding_move_text(review, finding).text);
    }
}

static void add_spare(const Review *review, const Finding *finding, Buffer *out) {
    const Position end = position_along(&review->problem->pos, finding->line, finding->plies);
    const Hand spare = end.hand[review->problem->attacker];
    if (spare)
        buffer_printf(out, " with %s in hand",
                      hand_text(end.rules, spare, review->options->notation).text);
}

static void add_predicate(const Review *review, const Finding *finding, Buffer *out) {
    const int plies = finding->plies;
    switch (finding->kind) {
    case FINDING_NO_MATE:
        buffer_add(out, plies > 0 ? "the king escapes" : "there is no check");
        return;
    case FINDING_SPARE_PIECE:
        buffer_add(out, "mates");
        break;
    case FINDING_COOK:
    case FINDING_LAST_MOVE_DUAL:
        buffer_printf(out, "also mates, at ply %d", plies);
        break;
    case FINDING_TRANSPOSITION:
        buffer_add(out, "also mates, by the same moves in another order");
        return;
    case FINDING_LONG_VARIATION:
        buffer_printf(out, "lasts to ply %d", plies);
        break;
    case FINDING_UNSPECIFIED:
        buffer_add(out, "does as well, with the same play");
        return;
    case FINDING_DETOUR:
        buffer_printf(out, "only comes back to the main line, %d plies later",
                      plies - review->audit->plies);
        return;
    case FINDING_EQUAL_VARIATION:
        buffer_add(out, "lasts as long, and leaves nothing in hand");
        return;
    case FINDING_IDLE_PIECE:
        buffer_add(out, "can be taken away");
        return;
    default:
        buffer_add(out, REASONS[finding->reason].text);
        if (finding->reason != REASON_BETTER_DEFENCE)
            return;
        buffer_printf(out, ": mate at ply %d", plies);
    }
    add_spare(review, finding, out);
}

void finding_describe(const Review *review, const Finding *finding, Buffer *out) {
    const char *term = REASONS[finding->reason].term;
    term = *term ? term : KINDS[finding->kind].term;
    buffer_add(out, KINDS[finding->kind].name);
    if (*term)
        buffer_printf(out, " (%s)", term);
    buffer_add(out, ": ");
    if (finding->reason == REASON_UNFINISHED && finding->plies == 0) {
        buffer_add(out, "there are no moves");
        return;
    }
    add_subject(review, finding, out);
    add_predicate(review, finding, out);
}

const char *review_outcome(const Review *review) {
    static const char *const WORDS[2][GRADE_COUNT] = {
        {"undecided", "sound", "blemished", "unsound"}, {"undecided", "right", "right", "wrong"}};
    return WORDS[review->options->moves != NULL][review->audit->grade];
}

void review_summarise(const Review *review, Buffer *out) {
    const Audit *audit = review->audit;
    buffer_add(out, review_outcome(review));
    const char *separator = " (";
    for (FindingKind kind = FINDING_NO_MATE; kind < FINDING_KIND_COUNT; kind++) {
        const int count = audit_count(audit, kind);
        if (count > 0 && !review->options->moves) {
            buffer_printf(out, "%s%d %s", separator, count, KINDS[kind].name);
            separator = ", ";
        }
    }
    if (*separator == ',')
        buffer_add_char(out, ')');
    if (audit->limit != STOP_NONE)
        buffer_printf(out, "; %s", limit_text(audit->limit));
}
