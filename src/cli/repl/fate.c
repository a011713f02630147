#include "cli/repl/fate.h"

#include "cli/meter.h"
#include "cli/repl/view.h"
#include "cli/report.h"
#include "rules/movegen.h"

// "Mate in N so far" would be about whichever move came last.
static void show_progress(const Progress *progress, void *unused) {
    (void)unused;
    Progress shown = *progress;
    shown.plies = -1;
    meter_show_search(&shown);
}

bool inquiry_begin(Inquiry *inquiry, Session *session, double patience) {
    Problem problem;
    if (!session_problem(session, &problem))
        return false;
    *inquiry = (Inquiry){session, context_begin_search(&session->context, &problem), problem.pos,
                         session_last_move(session), problem.attacker};
    if (!inquiry->solver)
        return false;
    Limits limits = context_limits(&session->context);
    limits.on_progress = show_progress;
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.seconds = patience;
    solver_begin(inquiry->solver, &limits);
    return true;
}

Inquiry inquiry_after(const Inquiry *inquiry, Move move) {
    Inquiry after = *inquiry;
    position_play(&after.pos, move);
    after.previous = move;
    return after;
}

void inquiry_solve(const Inquiry *inquiry, Solution *solution) {
    // Lengths are compared, so the first proof will not do.
    const bool strict = inquiry->session->context.options->goal.length == LENGTH_STRICT;
    const Goal goal = {.length = strict ? LENGTH_STRICT : LENGTH_BOOK};
    solver_solve(inquiry->solver, &inquiry->pos, inquiry->attacker, &goal, solution);
}

const char *inquiry_stop_text(const Inquiry *inquiry) {
    const StopReason reason = solver_stop_reason(inquiry->solver);
    return limit_text(reason == STOP_NONE ? STOP_DEPTH : reason);
}

Fate fate_decide(const Inquiry *inquiry, Move move, uint64_t effort) {
    const Position after = position_after(&inquiry->pos, move);
    const Answer answer = solver_ask(inquiry->solver, &after, inquiry->attacker,
                                     (Question){ANY_PLIES, LENGTH_STRICT, effort});
    Fate fate = {answer.verdict, {move}, .plies = 1};
    if (answer.verdict == VERDICT_NOMATE && after.turn != inquiry->attacker && answer.move)
        fate.line[fate.plies++] = answer.move;
    return fate;
}

void fate_measure(const Inquiry *inquiry, Fate *fate) {
    if (fate->verdict != VERDICT_MATE)
        return;
    const Inquiry after = inquiry_after(inquiry, fate->line[0]);
    Solution solution;
    inquiry_solve(&after, &solution);
    if (solution.verdict != VERDICT_MATE)
        return;
    fate->plies = 1 + solution.plies;
    fate->longest = 1 + solution.longest;
    fate->shortest = solution.shortest;
    fate->spare = solution.spare;
    memcpy(fate->line + 1, solution.line, sizeof(Move) * MIN(solution.plies, FATE_LINE - 1));
}

static void describe_mate(const Inquiry *inquiry, const Fate *fate) {
    Context *context = &inquiry->session->context;
    Buffer *out = &context->out;
    buffer_add(out, inquiry->pos.turn == inquiry->attacker ? "mates" : "loses");
    if (fate->longest == 0)
        return;
    buffer_printf(out, " in %d%s", fate->longest, fate->shortest ? "" : " or fewer");
    if (fate->plies > 1) {
        const Inquiry after = inquiry_after(inquiry, fate->line[0]);
        buffer_add(out, ": ");
        view_add_line(inquiry->session, after.pos, after.previous, fate->line + 1, fate->plies - 1,
                      FATE_LINE - 1);
    }
    if (fate->spare)
        buffer_printf(out, " (spare: %s)",
                      hand_text(inquiry->pos.rules, fate->spare, context->options->notation).text);
}

void fate_describe(const Inquiry *inquiry, const Fate *fate) {
    Context *context = &inquiry->session->context;
    const Inquiry after = inquiry_after(inquiry, fate->line[0]);
    if (fate->verdict == VERDICT_MATE) {
        describe_mate(inquiry, fate);
    } else if (fate->verdict == VERDICT_UNKNOWN) {
        buffer_printf(&context->out, "is undecided (%s)", inquiry_stop_text(inquiry));
    } else if (fate->plies > 1) {
        buffer_add(&context->out, "fails to ");
        view_add_line(inquiry->session, after.pos, after.previous, fate->line + 1, 1, 1);
    } else {
        buffer_add(&context->out, inquiry->pos.turn == inquiry->attacker ? "fails" : "escapes");
    }
}
