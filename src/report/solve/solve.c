// `solve`: the verdict and the line, then the proof, the variations and the try that are asked for.

#include "report/operation.h"

#include "format/text/json.h"
#include "report/page/site_view.h"
#include "report/proof/proving.h"
#include "report/request/move_sequence.h"
#include "report/solve/graft.h"
#include "report/solve/sheet.h"
#include "report/solve/solve_report.h"
#include "report/solve/tree_report.h"
#include "rules/movegen.h"

#include <string.h>

// What is found out beyond the main line.
typedef struct {
    MoveSequence tried;
    ProofSummary proof;
    Tree tree; // of the try, if there is one
} Details;

// Before the search, so that a slip in --try costs no time.
static bool read_try(Details *details, Context *context, const Problem *problem) {
    const Options *options = context->options;
    MoveSequence *line = &details->tried;
    Error *error = &context->error;
    if (!options->tried)
        return true;
    if (!move_sequence_parse(line, problem, options->tried, error))
        return false;
    Position pos = problem->pos;
    for (int i = 0; i < line->count; i++) {
        if (pos.turn == problem->attacker && !move_gives_check(&pos, line->moves[i]))
            return error_set(error, "move %d of --try, %s, is not a check (王手)", i + 1,
                             move_text(&pos, line->moves[i], NO_MOVE, options->notation).text);
        position_play(&pos, line->moves[i]);
    }
    return line->count > 0 || error_set(error, "--try needs at least one move");
}

// A kifu gets the variations without being asked, if its format has a place for them.
static bool wants_variations(const Options *options) {
    const Format format = options->format;
    const bool is_kifu = format == FORMAT_JKF || (format >= FORMAT_KIF && format <= FORMAT_KI2U);
    if (options->given[OPT_TREE_MOVES] && options->tree_moves == 0)
        return false;
    return options->tree ||
           (options->given[OPT_TO] && is_kifu && options->goal.length != LENGTH_ANY);
}

static Status solve_begin(Context *context) {
    const Options *options = context->options;
    if (!sheet_check_options(options, &context->error))
        return STATUS_ERROR;
    if (options->tree && options->goal.length == LENGTH_ANY)
        return context_fail(context, "--tree compares lengths, so it cannot go with --length any");
    if (options->tree && !wants_variations(options))
        return context_fail(context, "--tree cannot go with --tree-moves 0, which leaves no tree");
    if (options->tree_moves > 0 && !wants_variations(options))
        return context_fail(context, "--tree-moves needs --tree, or a kifu that gets variations");
    return proving_begin(context);
}

static Status judge_tree(Context *context, const SolveReport *report, const Tree *tree) {
    const Options *options = context->options;
    const StopReason limit = solver_stop_reason(context->solver);
    if (tree->cut_count > 0 && tree->verdict != VERDICT_UNKNOWN && options->given[OPT_TO])
        context_note(context, report->problem, "the variations are cut after %d moves: %s",
                     tree->move_count, limit ? limit_text(limit) : _("there are too many"));
    if (options->tried && tree->verdict != VERDICT_MATE)
        return tree->verdict == VERDICT_NOMATE ? STATUS_NEGATIVE : STATUS_UNKNOWN;
    return options->tree && tree->cut_count > 0 && limit ? STATUS_UNKNOWN : STATUS_OK;
}

static Status make_tree(Details *details, Context *context, const SolveReport *report) {
    const Options *options = context->options;
    const Problem *problem = report->problem;
    const TreeRequest request = {.goal = options->goal,
                                 .tried = details->tried.moves,
                                 .tried_count = details->tried.count,
                                 .solution = options->tried ? NULL : report->solution,
                                 .line_only = !wants_variations(options),
                                 .max_moves = options->tree_moves};
    if (!tree_build(&details->tree, context->solver, &problem->pos, problem->attacker, &request))
        return context_fail(context, "out of memory");
    return judge_tree(context, report, &details->tree);
}

// Goes on with the search that made the report. The status is that of the details alone.
static Status find_details(Details *details, Context *context, const SolveReport *report) {
    const Options *options = context->options;
    const Status status =
        options->proof ? proving_add(context, report->problem, report->solution, &details->proof)
                       : STATUS_OK;
    if (status == STATUS_ERROR || !(options->tried || wants_variations(options)))
        return status;
    return status_worse(status, make_tree(details, context, report));
}

static void add_details_text(const Details *details, const SolveReport *report, Buffer *out) {
    const Options *options = report->options;
    const Move previous = report->problem->record->nodes[report->problem->node].move;
    if (options->tried)
        try_add_text(&details->tree, previous, options->notation, out);
    if (wants_variations(options))
        tree_add_text(&details->tree, previous, options->notation, out);
}

static void add_details_json(const Details *details, const SolveReport *report, Buffer *out) {
    proving_add_json(&details->proof, out);
    if (report->options->tried)
        try_add_json(&details->tree, out);
    if (wants_variations(report->options))
        tree_add_json(&details->tree, out);
}

// Not every format has a place for doubts, so anything but a plain answer is also said on standard
// error.
static void note_doubts(Context *context, const SolveReport *report) {
    const Solution *solution = report->solution;
    const bool is_plain = solution->verdict == VERDICT_MATE && report->status == STATUS_OK &&
                          report->limit == STOP_NONE && !solve_report_has_doubt(report);
    if (is_plain)
        return;
    Buffer text = {0};
    solve_report_add_verdict(report, &text);
    buffer_add(&text, C_("end of a sentence", ". "));
    solve_report_add_remarks(report, &text);
    const bool ends_in_blank = text.length > 0 && strchr(" \n", text.data[text.length - 1]);
    context_note(context, report->problem, "%.*s", (int)text.length - ends_in_blank,
                 buffer_text(&text));
    buffer_free(&text);
}

static bool make_record(const SolveReport *report, const Details *details, Record *record) {
    const bool is_made = solve_report_make_record(report, record);
    if (is_made && details->tree.move_count > 0)
        tree_graft(&details->tree, record, ROOT_NODE);
    return is_made && !record->failed;
}

static void add_site_view(const SolveReport *report, const Details *details, Buffer *out) {
    Record record = {0};
    if (make_record(report, details, &record)) {
        Buffer words = {0};
        solve_report_add_verdict(report, &words);
        buffer_add_char(&words, '\n');
        solve_report_add_remarks(report, &words);
        site_add_answer(&record, &words, out);
    } else {
        out->failed = true;
    }
    record_free(&record);
}

static Status write_as_record(Context *context, const SolveReport *report, const Details *details) {
    Record record = {0};
    Status status = STATUS_ERROR;
    if (make_record(report, details, &record))
        status = context_write_record(context, &record, report->problem->index);
    else
        error_out_of_memory(&context->error);
    record_free(&record);
    note_doubts(context, report);
    return status;
}

static Status solve_and_write(Context *context, const Problem *problem, Details *details) {
    const Solution *solution = context_solve(context, problem);
    if (!solution)
        return STATUS_ERROR;
    const SolveReport report = solve_report_of(context, problem, solution);
    const Status status = status_worse(report.status, find_details(details, context, &report));
    if (status == STATUS_ERROR)
        return status;
    if (context->options->given[OPT_TO])
        return status_worse(status, write_as_record(context, &report, details));
    if (!context->options->json) {
        solve_report_add_text(&report, &context->out);
        add_details_text(details, &report, &context->out);
        return status;
    }
    row_open(problem, &context->out);
    solve_report_add_json(&report, &context->out);
    row_add_notated(&context->out, context->options, &problem->pos, solution->line,
                    solution->verdict == VERDICT_MATE ? solution->plies : 0, MOVES_IN_TURN);
    if (context->options->site_view)
        add_site_view(&report, details, &context->out);
    else
        add_details_json(details, &report, &context->out);
    return row_close(problem, status, &context->out);
}

static Status write_sheet(Context *context, const Problem *problem) {
    Record record = {0};
    Status status = sheet_make_record(context, problem, &record);
    if (status != STATUS_ERROR)
        status = status_worse(status, context_write_record(context, &record, problem->index));
    record_free(&record);
    return status;
}

static Status solve_each(Context *context, const Problem *problem) {
    if (context->options->given[OPT_TO] && format_is_sheet(context->options->format))
        return write_sheet(context, problem);
    Details details = {0};
    const Status status = read_try(&details, context, problem)
                              ? solve_and_write(context, problem, &details)
                              : STATUS_ERROR;
    move_sequence_free(&details.tried);
    tree_free(&details.tree);
    return status;
}

const Operation SOLVE_OPERATION = {
    "solve",
    OPTIONS(OPT_LENGTH, OPT_SHORTEST, OPT_CLASSICAL, OPT_MAX_PLIES, SEARCH_OPTIONS, OPT_NOTATION,
            OPT_JSON, OPT_TO, OPT_TREE, OPT_TREE_MOVES, OPT_TRY, OPT_PROOF, OPT_DIFFICULTY,
            OPT_SOLVER_LINE, OPT_NAMA, BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = solve_begin,
    .each = solve_each,
    .end = proving_end,
    .searches = true,
    .one_json_row = true,
};
