// `tries` and `why`: the fate of every move, and of one.

#include "cli/repl/commands.h"
#include "cli/repl/dispatch.h"
#include "cli/repl/fate.h"
#include "cli/repl/view.h"
#include "rules/movegen.h"

#include <stdlib.h>

enum { FIRST_EFFORT = 20000, MOVE_COLUMNS = 15 };

static MoveText text_of(const Inquiry *inquiry, Move move) {
    return move_text(&inquiry->pos, move, inquiry->previous,
                     inquiry->session->context.options->notation);
}

// In rounds of growing effort, so that one hard move does not use up the time of the others.
static void decide_all(const Inquiry *inquiry, Fate *fates, int count) {
    bool is_open = true;
    for (uint64_t effort = FIRST_EFFORT; is_open && effort < UINT64_MAX / 4; effort *= 4) {
        is_open = false;
        for (int i = 0; i < count; i++) {
            if (fates[i].verdict != VERDICT_UNKNOWN)
                continue;
            fates[i] = fate_decide(inquiry, fates[i].line[0], effort);
            fate_measure(inquiry, &fates[i]);
            is_open |= fates[i].verdict == VERDICT_UNKNOWN;
        }
        is_open &= solver_stop_reason(inquiry->solver) == STOP_NONE;
    }
}

// How good the fate is for the attacker.
static int merit(const Fate *fate) {
    if (fate->verdict != VERDICT_MATE)
        return fate->verdict == VERDICT_UNKNOWN;
    return fate->longest ? ANY_PLIES - fate->longest : 2;
}

static int compare_checks(const void *a, const void *b) {
    const int order = merit(b) - merit(a);
    return order ? order : ((const Fate *)a)->line[0] - ((const Fate *)b)->line[0];
}

static int compare_defences(const void *a, const void *b) {
    return compare_checks(b, a);
}

// The length against the longest defence that counts, if that is known; a defence that outlasts it
// can only be a futile block.
static int longest_that_counts(const Inquiry *inquiry, const Fate *best) {
    if (inquiry->pos.turn == inquiry->attacker || best->verdict != VERDICT_MATE)
        return ANY_PLIES;
    Solution solution;
    inquiry_solve(inquiry, &solution);
    return solution.verdict == VERDICT_MATE ? solution.longest : ANY_PLIES;
}

static void add_banned_drop(const Inquiry *inquiry) {
    const Position *pos = &inquiry->pos;
    Context *context = &inquiry->session->context;
    for (Square square = 0; square < pos->rules->squares; square++)
        if (move_fault(pos, move_drop(PAWN, square)) == FAULT_PAWN_DROP_MATE)
            buffer_printf(&context->out, "A pawn on %s would be %s.\n",
                          square_text(pos->rules, square, context->options->notation).text,
                          move_fault_text(FAULT_PAWN_DROP_MATE));
}

static Status add_summary(const Inquiry *inquiry, const Fate *fates, int count) {
    Buffer *out = &inquiry->session->context.out;
    const bool attacking = inquiry->pos.turn == inquiry->attacker;
    int counts[3] = {0};
    for (int i = 0; i < count; i++)
        counts[fates[i].verdict]++;
    const int good = counts[attacking ? VERDICT_MATE : VERDICT_NOMATE];
    if (attacking)
        add_banned_drop(inquiry);
    if (counts[attacking ? VERDICT_NOMATE : VERDICT_MATE] == count)
        buffer_add(out, attacking ? "No check mates" : "Every defence loses");
    else
        buffer_printf(out, "%d of %d %s%s %s%s", good, count, attacking ? "check" : "defence",
                      count == 1 ? "" : "s", attacking ? "mate" : "escape", good == 1 ? "s" : "");
    if (counts[VERDICT_UNKNOWN])
        buffer_printf(out, "; %d undecided", counts[VERDICT_UNKNOWN]);
    buffer_add(out, ".\n");
    return counts[VERDICT_UNKNOWN] ? STATUS_UNKNOWN : STATUS_OK;
}

static Status list_fates(const Inquiry *inquiry, const char *indent) {
    Context *context = &inquiry->session->context;
    const bool attacking = inquiry->pos.turn == inquiry->attacker;
    Move moves[MAX_MOVES];
    const int count = (attacking ? legal_checks : legal_moves)(&inquiry->pos, moves);
    if (count == 0) {
        buffer_add(&context->out, attacking ? "There is no check.\n" : "There is no defence.\n");
        add_banned_drop(inquiry);
        return STATUS_OK;
    }
    Fate fates[MAX_MOVES];
    for (int i = 0; i < count; i++)
        fates[i] = (Fate){VERDICT_UNKNOWN, {moves[i]}, .plies = 1};
    decide_all(inquiry, fates, count);
    qsort(fates, (size_t)count, sizeof *fates, attacking ? compare_checks : compare_defences);
    const int longest = longest_that_counts(inquiry, &fates[0]);
    for (int i = 0; i < count; i++) {
        const MoveText text = text_of(inquiry, fates[i].line[0]);
        buffer_printf(&context->out, "%s%s%*s", indent, text.text,
                      MAX(1, MOVE_COLUMNS - text_width(text.text)), "");
        if (fates[i].shortest && fates[i].longest > longest)
            buffer_add(&context->out, "is a futile block (無駄合)");
        else
            fate_describe(inquiry, &fates[i]);
        buffer_add_char(&context->out, '\n');
    }
    return add_summary(inquiry, fates, count);
}

Status tries_run(Context *context) {
    Inquiry inquiry;
    return inquiry_begin(&inquiry, context->session, 0) ? list_fates(&inquiry, "") : STATUS_ERROR;
}

static Status explain(const Inquiry *inquiry, Move move) {
    Context *context = &inquiry->session->context;
    Fate fate = fate_decide(inquiry, move, 0);
    fate_measure(inquiry, &fate);
    buffer_printf(&context->out, "%s ", text_of(inquiry, move).text);
    fate_describe(inquiry, &fate);
    buffer_add(&context->out, ".\n");
    if (fate.verdict != VERDICT_NOMATE)
        return fate.verdict == VERDICT_MATE ? STATUS_OK : STATUS_UNKNOWN;
    Inquiry escaped = *inquiry;
    for (int i = 0; i < fate.plies; i++)
        escaped = inquiry_after(&escaped, fate.line[i]);
    if (position_ended_by_try(&escaped.pos))
        buffer_add(&context->out, "That ends the game by a try.\n");
    else if (escaped.pos.turn == escaped.attacker)
        list_fates(&escaped, "  then ");
    return STATUS_OK;
}

Status why_run(Context *context) {
    Inquiry inquiry;
    if (!inquiry_begin(&inquiry, context->session, 0))
        return STATUS_ERROR;
    Move move = NO_MOVE;
    for (char **word = context->options->arguments; *word; word++) {
        const char *text = *word;
        char joined[128];
        // 同　銀 is printed with a space in it.
        if (word[1] && strlen(text) >= 3 && strcmp(text + strlen(text) - 3, "同") == 0) {
            snprintf(joined, sizeof joined, "%s%s", text, *++word);
            text = joined;
        }
        if (move != NO_MOVE)
            inquiry = inquiry_after(&inquiry, move);
        move = dispatch_parse_move(context->session, &inquiry.pos, inquiry.previous, text,
                                   strlen(text));
        if (move == NO_MOVE)
            return STATUS_ERROR;
        if (inquiry.pos.turn == inquiry.attacker &&
            (move == MOVE_PASS || !move_gives_check(&inquiry.pos, move))) {
            buffer_printf(&context->out, "%s fails: it is not a check (王手).\n",
                          text_of(&inquiry, move).text);
            return STATUS_OK;
        }
    }
    return explain(&inquiry, move);
}
