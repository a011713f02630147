#include "format/text/json.h"
#include "report/operation.h"
#include "report/request/move_sequence.h"
#include "report/solve/solve_report.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

static int first_move_number(const Problem *problem) {
    return problem->record->move_number + problem->record->nodes[problem->node].ply;
}

static void add_boards(Context *context, const Problem *problem, const Move *moves, int count) {
    Buffer *out = &context->out;
    Position pos = problem->pos;
    if (problem->index > 0)
        buffer_add_char(out, '\n');
    problem_add_label(problem, out);
    buffer_add(out, _("start\n"));
    diagram_write(&pos, out);
    for (int i = 0; i < count; i++) {
        const Move previous = i > 0 ? moves[i - 1] : NO_MOVE;
        buffer_printf(out, "\n%d %s\n", first_move_number(problem) + i,
                      move_text(&pos, moves[i], previous, context->options->notation).text);
        position_play(&pos, moves[i]);
        diagram_write(&pos, out);
    }
    if (position_is_checkmate(&pos))
        buffer_add(out, _("\ncheckmate (詰み)\n"));
}

// `solution` is where the moves come from, or NULL.
static Status show_line(Context *context, const Problem *problem, const Move *moves, int count,
                        const Solution *solution, Status status) {
    Buffer *out = &context->out;
    if (!context->options->json) {
        add_boards(context, problem, moves, count);
        return status;
    }
    Position pos = problem->pos;
    row_open(problem, out);
    row_add_moves(out, "line", pos.rules, moves, count);
    row_add_notated(out, context->options, &pos, moves, count, MOVES_IN_TURN);
    json_open(out, "positions", '[');
    for (int i = 0; i < count; i++) {
        position_play(&pos, moves[i]);
        json_add_string(out, NULL, sfen_of(&pos, first_move_number(problem) + i + 1).text);
    }
    json_close(out, ']');
    json_add_bool(out, "checkmate", position_is_checkmate(&pos));
    if (solution && solution->verdict == VERDICT_MATE) {
        json_add_integer(out, "longest", solution->longest);
        json_add_bool(out, "shortest", solution->shortest);
    }
    return row_close(problem, status, out);
}

static Status show_solution(Context *context, const Problem *problem) {
    const Solution *solution = context_solve(context, problem);
    if (!solution)
        return STATUS_ERROR;
    const SolveReport report = solve_report_of(context, problem, solution);
    const int count = solution->verdict == VERDICT_MATE ? solution->plies : 0;
    show_line(context, problem, solution->line, count, solution, report.status);
    if (!context->options->json) {
        solve_report_add_verdict(&report, &context->out);
        buffer_add_char(&context->out, '\n');
        solve_report_add_remarks(&report, &context->out);
    }
    return report.status;
}

static Status replay_each(Context *context, const Problem *problem) {
    const char *given = context->options->moves;
    if (!given && record_next(problem->record, ROOT_NODE) == NO_NODE)
        return show_solution(context, problem);
    const Options *options = context->options;
    const char *reason =
        N_("is for finding a solution, and the record has its own moves; see `solve`");
    if (!options_refuse(options, OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_CLASSICAL, OPT_MAX_PLIES),
                        reason, &context->error) ||
        (!options->read.rest &&
         !options_refuse(options, OPTIONS(OPT_ATTACKER), reason, &context->error)))
        return STATUS_ERROR;
    MoveSequence line = {0};
    const bool is_read = given ? move_sequence_parse(&line, problem, given, &context->error)
                               : move_sequence_from_record(&line, problem, &context->error);
    const Status status = is_read
                              ? show_line(context, problem, line.moves, line.count, NULL, STATUS_OK)
                              : STATUS_ERROR;
    move_sequence_free(&line);
    return status;
}

const Operation REPLAY_OPERATION = {
    "replay",
    OPTIONS(OPT_MOVES, OPT_LENGTH, OPT_SHORTEST, OPT_CLASSICAL, OPT_MAX_PLIES, SEARCH_OPTIONS,
            OPT_NOTATION, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
    .each = replay_each,
    .judges_mate = true,
    .whole_records = true,
    .plays_back = true,
    .one_json_row = true,
};
