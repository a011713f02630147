#include "report/solve/sheet.h"

#include "analysis/compose/line_traits.h"
#include "analysis/sheet/side_lines.h"
#include "format/text/text.h"
#include "report/audit/request.h"
#include "report/audit/wording.h"
#include "report/length_text.h"

#include <stdio.h>
#include <stdlib.h>

// Begins each remark of ours, so that a new sheet of the problem can replace them.
#define REMARK "検討："

enum {
    SIDE_LINE_NODES = 5000000, // for all of them, if no limit is given
    SIDE_LINE_SHARE = 4,       // else they get at least this part of it
    MOVE_EFFORT = 200000,
    MOST_COOKS = 3,
    MOST_REMARKS = 5,
};

bool sheet_check_options(const Options *options, Error *error) {
    if (!options->given[OPT_TO] || !format_is_sheet(options->format))
        return !options->typed[OPT_SOLVER_LINE] ||
               error_set(error, "--%s needs --to sheet", option_name(OPT_SOLVER_LINE));
    if (options->typed[OPT_LENGTH] && options->goal.length != LENGTH_BOOK)
        return error_set(error, "a sheet has the book line, so it needs --length book");
    for (const OptionId *id =
             OPTIONS(OPT_SHORTEST, OPT_MAX_PLIES, OPT_TREE, OPT_TREE_MOVES, OPT_TRY, OPT_PROOF);
         *id; id++)
        if (options->typed[*id])
            return error_set(error, "--%s cannot go with a sheet, which chooses its own lines",
                             option_name(*id));
    return true;
}

static bool examine(Context *context, const Problem *problem, Audit *audit) {
    MoveSequence own = {0};
    AuditRequest request = audit_request_of(context);
    request.limits.nodes -= request.limits.nodes / SIDE_LINE_SHARE;
    request.limits.seconds -= request.limits.seconds / SIDE_LINE_SHARE;
    bool succeeded = audit_request_take_line(&request, &own, context, problem) &&
                     context_begin_search(context, problem);
    if (succeeded) {
        request.threads = context->threads;
        context->solution->verdict = VERDICT_UNKNOWN; // the REPL has no new line to follow
        succeeded = audit_run(audit, context->solver, &problem->pos, problem->attacker, &request) ||
                    error_out_of_memory(&context->error);
    }
    move_sequence_free(&own);
    return succeeded;
}

// What the audit has left.
static Limits side_line_limits(const Context *context, const Audit *audit) {
    Limits limits = context_limits(context);
    if (limits.seconds > 0)
        limits.seconds = MAX(limits.seconds - audit->used.seconds, 1e-3);
    if (limits.nodes > 0)
        limits.nodes -= MIN(audit->used.nodes, limits.nodes - 1);
    else if (limits.seconds <= 0)
        limits.nodes = SIDE_LINE_NODES;
    return limits;
}

// Takes the text, and leaves it empty.
static void add_remark(Record *record, Buffer *text) {
    Buffer line = {0};
    buffer_printf(&line, REMARK "%.*s", (int)strcspn(buffer_text(text), "\n"), buffer_text(text));
    if (text->length > 0)
        record_add_comment(record, ROOT_NODE, buffer_text(&line));
    record->failed |= text->failed || line.failed;
    buffer_free(&line);
    buffer_free(text);
}

static void drop_old_remarks(Record *record) {
    Buffer kept = {0};
    for (const char *line = record_text(record, record->nodes[ROOT_NODE].comment); *line;) {
        const int length = (int)strcspn(line, "\n");
        if (!text_starts(line, REMARK))
            buffer_printf(&kept, "%s%.*s", kept.length > 0 ? "\n" : "", length, line);
        line += length + (line[length] == '\n');
    }
    record->nodes[ROOT_NODE].comment = record->open_comment = 0;
    if (kept.length > 0)
        record_add_comment(record, ROOT_NODE, buffer_text(&kept));
    record->failed |= kept.failed;
    buffer_free(&kept);
}

static bool is_first_of_its_kind_at_ply(const Audit *audit, const Finding *finding) {
    for (const Finding *other = audit->findings; other < finding; other++)
        if (other->kind == finding->kind && other->ply == finding->ply)
            return false;
    return true;
}

// The grade with its counts, and the gravest findings.
static void add_audit_remarks(Record *record, const AuditReport *report) {
    const Audit *audit = report->audit;
    Buffer text = {0};
    audit_report_summarise(report, &text);
    add_remark(record, &text);
    audit_report_add_stated(report, &text);
    add_remark(record, &text);
    int room = MOST_REMARKS;
    for (Grade grade = GRADE_UNSOUND; grade > GRADE_SOUND; grade--)
        for (int i = 0; i < audit->finding_count && room > 0; i++) {
            const Finding *finding = &audit->findings[i];
            if (finding->grade != grade || !is_first_of_its_kind_at_ply(audit, finding))
                continue;
            audit_report_add_findings(report, finding, 1, &text);
            add_remark(record, &text);
            room--;
        }
}

static NodeId add_side_line(Record *record, const SideLine *side) {
    return record_add_line(record, record_main_node(record, side->played), side->moves,
                           side->count);
}

// The terms are the sheet's own, like まで and 駒余り, and so the same in every language.
static void add_mate(Record *record, const SideLine *side) {
    static const char *const TERMS[FINDING_KIND_COUNT] = {[FINDING_EQUAL_VARIATION] = "変同",
                                                          [FINDING_LONG_VARIATION] = "変長",
                                                          [FINDING_COOK] = "余詰の一例",
                                                          [FINDING_TRANSPOSITION] = "手順前後"};
    const NodeId last = add_side_line(record, side);
    const bool is_whole = side->played + side->count == side->plies;
    const bool is_cook = side->finding == FINDING_COOK || side->finding == FINDING_TRANSPOSITION;
    const char *term = TERMS[side->finding] ? TERMS[side->finding] : "";
    char length[80] = "", comment[128];
    if (!is_cook && !side->is_best_play)
        snprintf(length, sizeof length, "%d手以内、%s", side->plies, _("not proved shortest"));
    else if (!is_cook && !is_whole)
        snprintf(length, sizeof length, "%d手%s", side->plies, side->has_spare ? "駒余り" : "");
    if (snprintf(comment, sizeof comment, "%s%s%s", length, *length && *term ? "、" : "", term) > 0)
        record_add_comment(record, last, comment);
    if (is_whole)
        record_add_ending(record, last, ENDING_MATE);
}

static void add_cooks(Record *record, const MainLine *line, const Audit *audit) {
    for (int i = 0, room = MOST_COOKS; i < audit->finding_count && room > 0; i++) {
        const Finding *cook = &audit->findings[i];
        if ((cook->kind != FINDING_COOK && cook->kind != FINDING_TRANSPOSITION) ||
            !is_first_of_its_kind_at_ply(audit, cook))
            continue;
        const int played = cook->ply - 1;
        SideLine side = side_line_of_mate(line, played, cook->line + played, cook->plies - played);
        side.finding = cook->kind;
        add_mate(record, &side);
        room--;
    }
}

static void add_omissions(Record *record, const SideLines *defences, StopReason limit) {
    Buffer text = {0};
    if (defences->left_out > 0)
        buffer_printf(&text,
                      n_("%d other defence is mated too, and is left out.",
                         "%d other defences are mated too, and are left out.", defences->left_out),
                      defences->left_out);
    add_remark(record, &text);
    if (defences->open > 0)
        buffer_printf(&text,
                      n_("%d defence is left out because its line was not found in time.",
                         "%d defences are left out because their lines were not found in time.",
                         defences->open),
                      defences->open);
    add_remark(record, &text);
    if (limit != STOP_NONE)
        buffer_printf(&text, _("Variations and tries may be missing: %s."), limit_text(limit));
    add_remark(record, &text);
}

static void add_side_lines(Record *record, Context *context, const AuditReport *report) {
    const Audit *audit = report->audit;
    const Limits limits = side_line_limits(context, audit);
    Budget budget;
    const BudgetedSolver job =
        budget_begin_job(&budget, context->solver, report->attacker, &limits);
    const BudgetedSolver solver = budget_with_effort(&job, MOVE_EFFORT);
    MainLine line = {0};
    SideLines defences = {0}, tries = {0};
    record->failed |=
        !main_line_set(&line, report->pos, report->attacker, audit->line, audit->plies);
    if (record->failed) {
        main_line_free(&line);
        return;
    }
    Budget part;
    const BudgetedSolver for_tries =
        budget_within_job(&part, context->solver, report->attacker, (limits.nodes + 2) / 3);
    side_lines_find_tries(&tries, &line, &for_tries);
    const StopReason tries_limit = budget_stop(&for_tries);
    side_lines_find_defences(&defences, &line, audit, &solver);
    for (int i = 0; i < defences.count; i++)
        add_mate(record, &defences.lines[i]);
    for (int i = 0; i < tries.count; i++)
        record_add_ending(record, add_side_line(record, &tries.lines[i]), ENDING_NO_MATE);
    add_cooks(record, &line, audit);
    add_omissions(record, &defences, tries_limit ? tries_limit : budget_stop(&solver));
    record->failed |= defences.failed || tries.failed;
    free(defences.lines);
    free(tries.lines);
    main_line_free(&line);
}

static void add_main_line(Record *record, const Options *options, const AuditReport *report) {
    const Audit *audit = report->audit;
    record_state_length(record, audit->plies);
    if (options->difficulty)
        record_set_number(
            record, HEADER_DIFFICULTY,
            line_traits_of(report->pos, report->attacker, audit->line, audit->plies).difficulty);
    const NodeId last = record_add_line(record, ROOT_NODE, audit->line, audit->plies);
    if (audit->verdict != VERDICT_MATE)
        record_add_doubt(record, last, "詰みは未証明", "not proved to mate against every defence");
    else if (!audit->line_is_given)
        record_add_line_doubt(record, last, audit->plies, audit->longest,
                              audit->line_is_proved || audit_passes(audit));
    record_add_ending(record, last, ENDING_MATE);
}

static void fill_record(Record *record, Context *context, const AuditReport *report) {
    const Audit *audit = report->audit;
    drop_old_remarks(record);
    add_audit_remarks(record, report);
    if (audit->line) {
        add_main_line(record, context->options, report);
        add_side_lines(record, context, report);
    } else if (audit->verdict == VERDICT_NOMATE) {
        record_state_length(record, STATED_NO_MATE);
        record_add_ending(record, ROOT_NODE, ENDING_NO_MATE);
    } else {
        record_add_open_ending(record, "未解決", limit_text(audit->limit));
    }
}

static Status judge(const AuditReport *report) {
    const Audit *audit = report->audit;
    if (audit->verdict == VERDICT_NOMATE)
        return report->stated_plies == STATED_NO_MATE ? STATUS_OK : STATUS_NEGATIVE;
    if (audit_count(audit, FINDING_BAD_LINE) > 0 || audit_report_contradicts_file(report))
        return STATUS_NEGATIVE;
    return audit->verdict == VERDICT_MATE && audit->line ? STATUS_OK : STATUS_UNKNOWN;
}

// A sheet is often written to a file, and handed in unread.
static void note_grade(Context *context, const Problem *problem, const AuditReport *report) {
    Buffer text = {0};
    audit_report_summarise(report, &text);
    if (!audit_passes(report->audit))
        context_note(context, problem, "%s", buffer_text(&text));
    buffer_free(&text);
}

Status sheet_make_record(Context *context, const Problem *given, Record *record) {
    const Problem problem = audit_problem_meant(context, given);
    Audit audit = {0};
    Status status = STATUS_ERROR;
    if (examine(context, &problem, &audit)) {
        const AuditReport report = {&audit, &problem.pos, problem.attacker,
                                    problem_stated_plies(&problem), .notation = NOTATION_JAPANESE};
        context->outcome = audit_report_outcome(&report);
        note_grade(context, &problem, &report);
        const bool is_copied = record_copy(record, problem.record);
        if (is_copied) {
            record_keep_position(record, problem.node);
            fill_record(record, context, &report);
        }
        status = is_copied && !record->failed ? judge(&report)
                                              : status_of(error_out_of_memory(&context->error));
    }
    audit_free(&audit);
    return status;
}
