// `helpmate`: the shortest helpmates (協力詰), and whether the problem is sound.

#include "format/notation/stipulation.h"
#include "report/helpmate/helpmate_report.h"
#include "report/operation.h"
#include "report/page/site_view.h"

#include <string.h>

enum { USUAL_LINES = 4 };

// Sente is to move wherever a source does not say, so with two kings that cannot make it the
// defender.
static bool has_doubtful_turn(const Problem *problem, const Options *options) {
    const Position *pos = &problem->pos;
    if (problem->node != ROOT_NODE || options->read.has_turn || options->read.has_attacker)
        return false;
    return pos->turn == problem->attacker ||
           (pos->king[problem->attacker] != NO_SQUARE && !position_in_check(pos) &&
            pos->turn == (options->swap_colours ? GOTE : SENTE) &&
            record_next(problem->record, ROOT_NODE) == NO_NODE);
}

// Settles who attacks, where the rule for ordinary problems would take the side to move.
static bool pose(Problem *problem, Context *context) {
    const Stipulation said = stipulation_of(problem->record);
    const int stated = problem->record->stated_plies;
    const bool defender_starts = said.defender_starts || (stated > 0 && stated % 2 == 0);
    const Position *pos = &problem->pos;
    Error *error = &context->error;
    if (said.other_rule)
        return error_set(error, "the file adds the condition %s, which tsume does not know",
                         said.other_rule);
    if (!context->options->read.has_attacker)
        problem->attacker = problem->node == ROOT_NODE || said.is_helpmate
                                ? helpmate_attacker(&problem->record->start, defender_starts)
                                : helpmate_attacker(pos, pos->turn != problem->attacker);
    if (pos->king[opponent(problem->attacker)] == NO_SQUARE)
        return position_check_problem(pos, problem->attacker, error);
    return !defender_starts || !has_doubtful_turn(problem, context->options) ||
           ERROR_SET_TERMS(error,
                           "the file has the defender start (受先), but %s is to move; a diagram "
                           "needs the line 後手番, or give --attacker",
                           side_term(pos->turn));
}

static Helpmate search(Context *context, const Problem *problem) {
    const Options *options = context->options;
    context_free_solver(context); // they take turns with the memory
    const HelpmateRequest request = {
        .max_plies = options->goal.has_max_plies ? options->goal.max_plies : MAX_RECORD_PLIES,
        .lines = options->given[OPT_LINES] ? options->lines : USUAL_LINES,
        .memory = context->memory = context_memory(context),
        .threads = context->threads = context_threads(context),
        .limits = context_limits(context)};
    Helpmate helpmate = helpmate_solve(&problem->pos, problem->attacker, &request);
    if (helpmate.within && !options->goal.has_max_plies)
        helpmate = (Helpmate){.plies = helpmate.plies, .limit = STOP_DEPTH, .used = helpmate.used};
    return helpmate;
}

// Not every format has a place for more than the line.
static void note_doubts(Context *context, const HelpmateReport *report) {
    if (helpmate_report_is_sound(report) && report->status == STATUS_OK)
        return;
    Buffer text = {0};
    helpmate_report_add_verdict(report, &text);
    buffer_add(&text, C_("end of a sentence", ". "));
    helpmate_report_add_remarks(report, &text);
    const bool ends_in_blank = text.length > 0 && strchr(" \n", text.data[text.length - 1]);
    context_note(context, report->problem, "%.*s", (int)text.length - ends_in_blank,
                 buffer_text(&text));
    buffer_free(&text);
}

static Status write_as_record(Context *context, const HelpmateReport *report) {
    Record record = {0};
    const Status status = helpmate_report_make_record(report, &record)
                              ? context_write_record(context, &record, report->problem->index)
                              : status_of(error_out_of_memory(&context->error));
    record_free(&record);
    note_doubts(context, report);
    return status;
}

static void add_site_view(const HelpmateReport *report, Buffer *out) {
    Record record = {0};
    if (helpmate_report_make_record(report, &record)) {
        Buffer words = {0};
        helpmate_report_add_verdict(report, &words);
        buffer_add_char(&words, '\n');
        helpmate_report_add_remarks(report, &words);
        site_add_answer(&record, &words, out);
    } else {
        out->failed = true;
    }
    record_free(&record);
}

static Status helpmate_each(Context *context, const Problem *given) {
    Problem problem = *given;
    if (!pose(&problem, context))
        return STATUS_ERROR;
    Helpmate helpmate = search(context, &problem);
    const HelpmateReport report = helpmate_report_of(&problem, context->options, &helpmate);
    context->outcome = report.outcome;
    Status status = report.status;
    if (context->options->given[OPT_TO]) {
        status = status_worse(status, write_as_record(context, &report));
    } else if (context->options->json) {
        row_open(&problem, &context->out);
        helpmate_report_add_json(&report, &context->out);
        if (context->options->site_view)
            add_site_view(&report, &context->out);
        row_close(&problem, status, &context->out);
    } else {
        helpmate_report_add_text(&report, &context->out);
    }
    if (context->helpmate)
        *context->helpmate = helpmate;
    else
        helpmate_free(&helpmate);
    return status;
}

const Operation HELPMATE_OPERATION = {
    "helpmate",
    OPTIONS(OPT_HELPMATE_PLIES, OPT_LINES, SEARCH_OPTIONS, OPT_NOTATION, OPT_JSON, OPT_TO, OPT_NAMA,
            BATCH_OPTIONS, INPUT_OPTIONS),
    .each = helpmate_each,
    .searches = true,
    .one_json_row = true,
};
