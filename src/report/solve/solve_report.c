#include "report/solve/solve_report.h"

#include "analysis/compose/line_traits.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "report/length_text.h"
#include "report/row.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

#include <stdio.h>

enum { VARIATION_MOVES = 8 };

const char *length_name(LengthRule length) {
    if (length == LENGTH_BOOK)
        return "book";
    return length == LENGTH_STRICT ? "strict" : "any";
}

static Agreement compare_with_stated(const SolveReport *report) {
    const Solution *solution = report->solution;
    const int stated = problem_stated_plies(report->problem);
    if (stated == STATED_NOTHING || solution->verdict == VERDICT_UNKNOWN)
        return STATED_NOT_COMPARED;
    if (solution->verdict == VERDICT_NOMATE) {
        if (stated == STATED_NO_MATE)
            return STATED_AGREES;
        const bool is_beyond = solution->within && stated > report->options->goal.max_plies;
        return is_beyond ? STATED_NOT_COMPARED : STATED_DIFFERS;
    }
    if (stated == STATED_NO_MATE)
        return STATED_DIFFERS;
    if (report->options->goal.length == LENGTH_ANY)
        return STATED_NOT_COMPARED;
    if (stated == solution->plies || stated == solution->longest)
        return STATED_AGREES;
    // A search that a limit cut off might yet have come down to the stated length.
    const bool is_unfinished = report->limit != STOP_NONE && !solution->shortest;
    return is_unfinished && stated < solution->longest ? STATED_OPEN : STATED_DIFFERS;
}

static Status judge(const SolveReport *report) {
    const Solution *solution = report->solution;
    const Goal *goal = &report->options->goal;
    if (solution->verdict == VERDICT_UNKNOWN)
        return STATUS_UNKNOWN;
    if (solution->verdict == VERDICT_NOMATE)
        return report->agreement == STATED_AGREES ? STATUS_OK : STATUS_NEGATIVE;
    const bool wants_proof = goal->shortest || goal->length == LENGTH_STRICT;
    if ((wants_proof && !solution->shortest) || report->agreement == STATED_OPEN)
        return STATUS_UNKNOWN;
    return report->agreement == STATED_DIFFERS ? STATUS_NEGATIVE : STATUS_OK;
}

SolveReport solve_report_of(Context *context, const Problem *problem, const Solution *solution) {
    static const char *const OUTCOMES[] = {N_("unknown"), N_("mate"), N_("no mate")};
    SolveReport report = {problem, context->options, solution, solver_progress(context->solver),
                          .limit = solver_stop_reason(context->solver)};
    report.agreement = compare_with_stated(&report);
    report.status = judge(&report);
    context->outcome = report.agreement == STATED_DIFFERS ? N_("not as the file states")
                                                          : OUTCOMES[solution->verdict];
    return report;
}

// A limit can come between the proof of a mate and its first line of best play.
static bool has_mate_without_line(const SolveReport *report) {
    return report->solution->verdict == VERDICT_UNKNOWN && report->used.plies >= 0;
}

bool solve_report_has_doubt(const SolveReport *report) {
    const Solution *solution = report->solution;
    if (solution->verdict == VERDICT_MATE)
        return !solution->shortest || solution->plies < solution->longest;
    return solution->within || has_mate_without_line(report);
}

#define TIMING _(" after %s and %s nodes")

const char *solve_report_find_timing(const char *text) {
    return memmem(text, strlen(text), TIMING, strcspn(TIMING, "%"));
}

static void add_unknown(const SolveReport *report, Buffer *out) {
    buffer_printf(out, _("unknown: %s"), limit_text(report->limit));
    // A record must come out the same each time, for --resume to know it again.
    if (!report->options->given[OPT_TO])
        buffer_printf(out, TIMING, quantity_of_seconds(report->used.seconds).text,
                      quantity_of_count((double)report->used.nodes).text);
    if (has_mate_without_line(report))
        buffer_printf(out, _("; a mate within %s is proved, but has no line of best play yet"),
                      numeral(report->used.plies).text);
}

static void add_length(const SolveReport *report, Buffer *out) {
    const Solution *solution = report->solution;
    const Numeral longest = numeral(solution->longest);
    if (solution->shortest)
        buffer_printf(out, _("mate in %s, proved shortest"), longest.text);
    else if (report->limit == STOP_NONE)
        buffer_printf(out, _("mate in %s, not proved shortest"), longest.text);
    else
        buffer_printf(out, _("mate in %s, not proved shortest: %s"), longest.text,
                      limit_text(report->limit));
    if (solution->plies < solution->longest)
        buffer_printf(out, _("; the main line has %s"), numeral(solution->plies).text);
}

void solve_report_add_verdict(const SolveReport *report, Buffer *out) {
    const Solution *solution = report->solution;
    if (solution->verdict == VERDICT_UNKNOWN) {
        add_unknown(report, out);
    } else if (solution->verdict == VERDICT_NOMATE && solution->within) {
        const int plies = report->options->goal.max_plies;
        buffer_printf(out, n_("no mate within %s ply", "no mate within %s plies", plies),
                      numeral(plies).text);
    } else if (solution->verdict == VERDICT_NOMATE) {
        buffer_add(out, _("no mate (不詰)"));
    } else if (report->options->goal.length == LENGTH_ANY) {
        // Another defence may last longer, so this is no bound.
        buffer_printf(out, _("mate; the first line found, of length %s, may not be best play"),
                      numeral(solution->plies).text);
    } else {
        add_length(report, out);
    }
}

static bool has_difficulty(const SolveReport *report) {
    return report->options->difficulty && report->solution->verdict == VERDICT_MATE;
}

static int difficulty_of(const SolveReport *report) {
    const Problem *problem = report->problem;
    const Solution *solution = report->solution;
    return line_traits_of(&problem->pos, problem->attacker, solution->line, solution->plies)
        .difficulty;
}

// Shows where the longest line leaves the main one, and how it ends.
static void add_long_variation(const SolveReport *report, Buffer *out) {
    const Solution *solution = report->solution;
    const Notation notation = report->options->notation;
    Position pos = report->problem->pos;
    int shared = 0;
    for (; shared < solution->plies && solution->line[shared] == solution->variation[shared];
         shared++)
        position_play(&pos, solution->line[shared]);
    buffer_printf(
        out,
        solution->shortest
            ? _("The longest line (変長) has %s plies and leaves %s in hand. From ply %s: ")
            : _("The longest line found (変長) has %s plies and leaves %s in hand. From ply %s: "),
        numeral(solution->longest).text,
        solution->variation_spare ? hand_text(pos.rules, solution->variation_spare, notation).text
                                  : C_("in hand", "nothing"),
        numeral(shared + 1).text);
    line_excerpt(&pos, shared > 0 ? solution->variation[shared - 1] : NO_MOVE,
                 solution->variation + shared, solution->longest - shared, VARIATION_MOVES,
                 notation, out);
    buffer_add_char(out, '\n');
}

void solve_report_add_remarks(const SolveReport *report, Buffer *out) {
    const Solution *solution = report->solution;
    const bool is_mate = solution->verdict == VERDICT_MATE;
    if (is_mate && solution->plies < solution->longest)
        add_long_variation(report, out);
    const Position *pos = &report->problem->pos;
    if (is_mate && solution->spare)
        buffer_printf(out, _("Left in hand (駒余り): %s\n"),
                      hand_text(pos->rules, solution->spare, report->options->notation).text);
    if (!is_mate && pos->turn == report->problem->attacker && position_is_checkmate(pos))
        buffer_add(out, _("The side to move, taken for the attacker, is itself checkmated.\n"));
    if (report->agreement != STATED_DIFFERS && report->agreement != STATED_OPEN)
        return;
    const int stated = problem_stated_plies(report->problem);
    if (stated == STATED_NO_MATE)
        buffer_add(out, _("The file states that there is no mate.\n"));
    else
        buffer_printf(out, _("The file states a mate in %s.\n"), numeral(stated).text);
}

void solve_report_add_text(const SolveReport *report, Buffer *out) {
    problem_add_label(report->problem, out);
    solve_report_add_verdict(report, out);
    buffer_add_char(out, '\n');
    if (report->solution->verdict == VERDICT_MATE)
        line_add_wrapped(&report->problem->pos, report->solution->line, report->solution->plies,
                         report->options->notation, out);
    if (has_difficulty(report))
        buffer_printf(out, _("Difficulty: %d\n"), difficulty_of(report));
    solve_report_add_remarks(report, out);
}

static void add_json_stated(const SolveReport *report, Buffer *out) {
    row_add_stated(report->problem, out);
    if (report->agreement == STATED_AGREES || report->agreement == STATED_DIFFERS)
        json_add_bool(out, "agrees", report->agreement == STATED_AGREES);
}

void solve_report_add_json(const SolveReport *report, Buffer *out) {
    const Solution *solution = report->solution;
    const Rules *rules = report->problem->pos.rules;
    const bool is_mate = solution->verdict == VERDICT_MATE;
    json_add_string(out, "verdict", verdict_name(solution->verdict));
    if (solution->verdict == VERDICT_NOMATE && solution->within)
        json_add_integer(out, "within", report->options->goal.max_plies);
    if (is_mate) {
        json_add_integer(out, "plies", solution->plies);
        json_add_integer(out, "longest", solution->longest);
    } else {
        json_add_null(out, "plies");
        json_add_null(out, "longest");
    }
    json_add_bool(out, "shortest", is_mate && solution->shortest);
    row_add_moves(out, "line", rules, solution->line, is_mate ? solution->plies : 0);
    json_add_string(
        out, "spare",
        sfen_hand(rules, report->problem->attacker, is_mate ? solution->spare : 0).text);
    if (is_mate && solution->plies < solution->longest) {
        row_add_moves(out, "variation", rules, solution->variation, solution->longest);
        json_add_string(
            out, "variation_spare",
            sfen_hand(rules, report->problem->attacker, solution->variation_spare).text);
    }
    if (has_difficulty(report))
        json_add_integer(out, "difficulty", difficulty_of(report));
    if (has_mate_without_line(report))
        json_add_integer(out, "mate_within", report->used.plies);
    if (report->options->goal.length != LENGTH_BOOK)
        json_add_string(out, "length", length_name(report->options->goal.length));
    add_json_stated(report, out);
    if (report->limit != STOP_NONE)
        json_add_string(out, "limit", limit_name(report->limit));
    json_add_integer(out, "nodes", (int64_t)report->used.nodes);
    json_add_decimal(out, "seconds", report->used.seconds);
}

static void add_open_ending(const SolveReport *report, Record *record) {
    char japanese[64] = "未解決";
    if (report->solution->within)
        snprintf(japanese, sizeof japanese, "%d手以内では詰まない",
                 report->options->goal.max_plies);
    Buffer verdict = {0};
    solve_report_add_verdict(report, &verdict);
    record_add_open_ending(record, japanese, buffer_text(&verdict));
    if (language_in_use() == LANGUAGE_JAPANESE && !report->solution->within)
        record_add_comment(record, record->nodes[ROOT_NODE].child, buffer_text(&verdict));
    record->failed |= verdict.failed;
    buffer_free(&verdict);
}

bool solve_report_make_record(const SolveReport *report, Record *record) {
    const Solution *solution = report->solution;
    if (!record_copy(record, report->problem->record))
        return false;
    record_keep_position(record, report->problem->node);
    if (solution->verdict == VERDICT_MATE) {
        record_state_length(record, solution->plies);
        if (has_difficulty(report))
            record_set_number(record, HEADER_DIFFICULTY, difficulty_of(report));
        const NodeId last = record_add_line(record, ROOT_NODE, solution->line, solution->plies);
        record_add_length_note(record, last, solution, report->options->goal.length);
        record_add_ending(record, last, ENDING_MATE);
    } else if (solution->verdict == VERDICT_NOMATE && !solution->within) {
        record_state_length(record, STATED_NO_MATE);
        record_add_ending(record, ROOT_NODE, ENDING_NO_MATE);
    } else {
        add_open_ending(report, record);
    }
    return !record->failed;
}
