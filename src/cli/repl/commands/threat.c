// `threat`: what the waiting side threatens, and which moves meet it. The record is not touched.

#include "cli/repl/commands/handlers.h"
#include "cli/repl/session.h"
#include "report/brinkmate/threat_report.h"

enum { PATIENCE_SECONDS = 20, REPLY_EFFORT = 2000000 };

Status threat_run(Context *context) {
    Session *session = context->session;
    const Position *pos = &session->pos;
    Buffer *out = &context->out;
    if (context->options->argument_count > 0)
        return context_fail(context, "%s works on the board; `load` puts a file there", "threat");
    if (!session_check_legal(session) || !context_solver(context))
        return STATUS_ERROR;
    if (pos->king[pos->turn] == NO_SQUARE)
        return context_fail(context, "the side to move has no king, so nothing threatens it");
    if (position_in_check(pos)) {
        buffer_add(out, _("The side to move is in check (王手); `tries` lists the replies.\n"));
        return STATUS_NEGATIVE;
    }
    Limits limits = context_limits(context);
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.seconds = PATIENCE_SECONDS;
    Budget budget;
    const BudgetedSolver solver =
        budget_begin_job(&budget, context->solver, opponent(pos->turn), &limits);
    Replies replies = {0};
    replies_examine(&replies, &solver, pos, (RepliesRequest){REPLY_EFFORT, .wants_lines = true});
    const ThreatReport report = {&replies, *pos, session_last_move(session),
                                 context->options->notation};
    threat_add_line(&report, out);
    const bool is_brinkmate = replies_all_lose(&replies);
    if (is_brinkmate)
        buffer_add(out, _("It is brinkmate (必至): no move meets it.\n"));
    if (replies.threat == VERDICT_MATE || is_brinkmate)
        threat_add_replies(&report, out);
    if (budget_stop(&solver) != STOP_NONE)
        buffer_printf(out, _("The search ended early: %s.\n"), limit_text(budget_stop(&solver)));
    replies_free(&replies);
    if (replies.threat == VERDICT_NOMATE && !is_brinkmate)
        return STATUS_NEGATIVE;
    return replies.threat == VERDICT_UNKNOWN || replies.counts[REPLY_OPEN] > 0 ? STATUS_UNKNOWN
                                                                               : STATUS_OK;
}
