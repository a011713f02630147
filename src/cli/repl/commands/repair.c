// `repair` lists proposals, and `repair N` puts one of them on the board.

#include "base/number.h"
#include "cli/repl/commands/edit.h"
#include "cli/repl/commands/handlers.h"
#include "report/audit/request.h"

static Status list_proposals(Session *session) {
    Context *context = &session->context;
    if (session->repair)
        repair_free(session->repair);
    free(session->repair);
    session->repair = calloc(1, sizeof(Repair));
    if (!session->repair)
        return status_of(error_out_of_memory(&context->error));
    context->state = session->repair;
    const Status status = session_run_operation(session);
    context->state = NULL;
    if (status != STATUS_ERROR && session->interactive && session->repair->proposal_count > 0)
        context_note(context, NULL, "`repair 1` puts the first on the board");
    return status;
}

static Status take_proposal(Session *session, uint64_t number) {
    Context *context = &session->context;
    const Repair *repair = session->repair;
    for (OptionId id = OPT_END + 1; id < OPTION_COUNT; id++)
        if (context->options->typed[id])
            return context_fail(context, "--%s is for the search, which `repair N` does not make",
                                option_name(id));
    Problem board;
    if (!session_problem(session, &board))
        return STATUS_ERROR;
    const Problem meant = audit_problem_meant(context, &board);
    if (!repair || repair->proposal_count == 0 || repair->given.pos.rules != meant.pos.rules ||
        !position_equal(&repair->given.pos, &meant.pos))
        return context_fail(context, "no repairs are listed for this board; run `repair` first");
    if (number < 1 || number > (uint64_t)repair->proposal_count)
        return context_fail(context, "the repairs are numbered from 1 to %d",
                            repair->proposal_count);
    Intention mended;
    intention_change(&mended, &repair->given, &repair->proposals[number - 1].changes);
    return session_begin_change(session, CHANGE_RECORD) &&
                   session_go(session, meant.node, CHANGE_JUMP)
               ? edit_commit_with_line(session, &mended.pos, &mended.line)
               : STATUS_ERROR;
}

Status board_repair_run(Context *context) {
    const Options *options = context->options;
    uint64_t number = 0;
    return options->argument_count == 1 && count_parse(options->arguments[0], &number)
               ? take_proposal(context->session, number)
               : list_proposals(context->session);
}
