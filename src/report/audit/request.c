#include "report/audit/request.h"

AuditRequest audit_request_of(const Context *context) {
    const Options *options = context->options;
    return (AuditRequest){.classical = options->classical,
                          .idle = options->idle,
                          .first_flaw = options->first_flaw,
                          .exhaustive = options->exhaustive,
                          .threads = context->threads,
                          .limits = context_limits(context)};
}

bool audit_takes_line(const MoveSequence *line, Error *error) {
    return line->count <= MAX_PLIES ||
           error_set(error, "the line has more moves than the limit of %d", MAX_PLIES);
}

// Did the reader cut the line off at an illegal move?
static bool breaks_off(const Problem *problem) {
    const Record *record = problem->record;
    return record->notes[NOTE_ILLEGAL_MOVE] && record_ending(record) == ENDING_FOUL_LOSS;
}

bool audit_request_take_line(AuditRequest *request, MoveSequence *own, Context *context,
                             const Problem *problem) {
    request->stated_plies = problem_stated_plies(problem);
    if (context->options->solver_line)
        return true;
    if (!move_sequence_from_record(own, problem, &context->error))
        return false;
    request->line = (GivenLine){own->moves, own->count, breaks_off(problem)};
    return audit_takes_line(own, &context->error);
}

Problem audit_problem_meant(const Context *context, const Problem *problem) {
    const Record *record = problem->record;
    const bool is_at_end = context->is_interactive &&
                           record_next(record, problem->node) == NO_NODE &&
                           problem->pos.turn != problem->attacker;
    return is_at_end && record->start.king[problem->attacker] == NO_SQUARE
               ? problem_at(record, ROOT_NODE, context->options)
               : *problem;
}
