#include "cli/study.h"

#include "cli/tree_view.h"
#include "format/json.h"
#include "rules/movegen.h"

bool study_read_try(Study *study, Context *context, const Problem *problem) {
    const Options *options = context->options;
    Line *line = &study->tried;
    Error *error = &context->error;
    if (!options->tried)
        return true;
    if (!line_parse(line, problem, options->tried, error))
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

Status study_begin(Context *context) {
    const Options *options = context->options;
    if (options->tree && options->goal.length == LENGTH_ANY)
        return context_fail(context, "--tree compares lengths, so it cannot go with --length any");
    if (options->tree && !wants_variations(options))
        return context_fail(context, "--tree cannot go with --tree-moves 0, which leaves no tree");
    if (options->tree_moves > 0 && !wants_variations(options))
        return context_fail(context, "--tree-moves needs --tree, or a kifu that gets variations");
    return proof_files_begin(context);
}

static Status judge_tree(Context *context, const Report *report, const Tree *tree) {
    const Options *options = context->options;
    const StopReason limit = solver_stop_reason(context->solver);
    if (tree->cut_count > 0 && tree->verdict != VERDICT_UNKNOWN && options->given[OPT_TO])
        context_note(context, report->problem, "the variations are cut after %d moves: %s",
                     tree->move_count, limit ? limit_text(limit) : "there are too many");
    if (options->tried && tree->verdict != VERDICT_MATE)
        return tree->verdict == VERDICT_NOMATE ? STATUS_NEGATIVE : STATUS_UNKNOWN;
    return options->tree && tree->cut_count > 0 && limit ? STATUS_UNKNOWN : STATUS_OK;
}

static Status make_tree(Study *study, Context *context, const Report *report) {
    const Options *options = context->options;
    const Problem *problem = report->problem;
    const TreeRequest request = {.goal = options->goal,
                                 .tried = study->tried.moves,
                                 .tried_count = study->tried.count,
                                 .solution = options->tried ? NULL : report->solution,
                                 .line_only = !wants_variations(options),
                                 .max_moves = options->tree_moves};
    if (!tree_build(&study->tree, context->solver, &problem->pos, problem->attacker, &request))
        return context_fail(context, "out of memory");
    return judge_tree(context, report, &study->tree);
}

Status study_make(Study *study, Context *context, const Report *report) {
    const Options *options = context->options;
    const Status status =
        options->proof ? proof_files_add(context, report, &study->proof) : STATUS_OK;
    if (status == STATUS_ERROR || !(options->tried || wants_variations(options)))
        return status;
    return status_worse(status, make_tree(study, context, report));
}

void study_free(Study *study) {
    line_free(&study->tried);
    tree_free(&study->tree);
}

void study_add_text(const Study *study, const Report *report, Buffer *out) {
    const Options *options = report->options;
    const Move previous = report->problem->record->nodes[report->problem->node].move;
    if (options->tried)
        try_add_text(&study->tree, previous, options->notation, out);
    if (wants_variations(options))
        tree_add_text(&study->tree, previous, options->notation, out);
}

void study_add_json(const Study *study, const Report *report, Buffer *out) {
    if (study->proof.is_whole) {
        json_open(out, "proof", '{');
        json_add_integer(out, "nodes", study->proof.nodes);
        if (study->proof.plies != ANY_PLIES)
            json_add_integer(out, "within", study->proof.plies);
        json_close(out, '}');
    }
    if (report->options->tried)
        try_add_json(&study->tree, out);
    if (wants_variations(report->options))
        tree_add_json(&study->tree, out);
}

bool study_add_to_record(const Study *study, Record *record) {
    if (study->tree.move_count == 0)
        return true;
    tree_graft(&study->tree, record, ROOT_NODE);
    return !record->failed;
}
