// Asking the solver: `tries` and `why`, and `solve` and `tree`, whose answers go into the record.

#include "analysis/tree/tree.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/dispatch.h"
#include "cli/repl/view.h"
#include "format/notation/stipulation.h"
#include "report/helpmate/helpmate_report.h"
#include "report/length_text.h"
#include "report/solve/graft.h"
#include "report/tries/tries.h"

#include <stdlib.h>

// `solve` adds the variations only if they are few and come at once.
enum { QUICK_PLIES = 15, QUICK_MOVES = 400, QUICK_NODES = 100000 };

// The answer is what stepping follows next. It becomes the main line too, over any move that was
// only tried, but not over the file's own.
static bool follow_line(Session *session, const Move *moves, int count) {
    Document *document = &session->document;
    Record *record = &document->record;
    NodeId node = document->cursor.node;
    for (int i = 0; i < count; i++) {
        const NodeId first = record->nodes[node].child;
        node = record_add_move(record, node, moves[i]);
        if (node == NO_NODE)
            return error_out_of_memory(&session->context.error);
        if (first >= document->given_nodes)
            record_move_first(record, node);
    }
    document->cursor.tip = node;
    return true;
}

// A tree may be grafted twice, so a node that has a comment keeps just that.
static bool graft(Session *session, const Tree *tree) {
    Record *record = &session->document.record;
    const int count = record->node_count;
    TextId *comments = malloc(sizeof *comments * (size_t)count);
    if (!comments)
        return error_out_of_memory(&session->context.error);
    for (NodeId node = 0; node < count; node++)
        comments[node] = record->nodes[node].comment;
    record->open_comment = 0;
    tree_graft(tree, record, session->document.cursor.node);
    for (NodeId node = 0; node < count; node++)
        if (comments[node])
            record->nodes[node].comment = comments[node];
    record->open_comment = 0;
    free(comments);
    return session_refresh(session);
}

static bool add_quick_variations(Session *session, const Solution *solution) {
    Context *context = &session->context;
    Problem problem;
    if (solution->plies > QUICK_PLIES || !solution->shortest || !session_problem(session, &problem))
        return false;
    Limits limits = context_limits(context);
    limits.nodes = QUICK_NODES;
    solver_begin(context->solver, &limits);
    const TreeRequest request = {context->options->goal, .solution = solution,
                                 .max_moves = QUICK_MOVES};
    Tree tree = {0};
    const bool added =
        tree_build(&tree, context->solver, &problem.pos, problem.attacker, &request) &&
        tree.cut_count == 0 && graft(session, &tree);
    tree_free(&tree);
    return added;
}

Status board_solve_run(Context *context) {
    Session *session = context->session;
    if (context->solution)
        context->solution->verdict = VERDICT_UNKNOWN;
    const Status status = session_run_operation(session);
    const Solution *solution = context->solution;
    if (status == STATUS_ERROR || !solution || solution->verdict != VERDICT_MATE ||
        solution->plies == 0)
        return status;
    if (!follow_line(session, solution->line, solution->plies))
        return STATUS_ERROR;
    record_add_length_note(&session->document.record, session->document.cursor.tip, solution,
                           context->options->goal.length);
    const bool has_variations = add_quick_variations(session, solution);
    if (session->interactive && (!session->mode || session->mode->is_quiz))
        buffer_add(&context->out, has_variations
                                      ? _("Enter steps through it.\n")
                                      : _("Enter steps through it; `tree` adds the variations.\n"));
    return session_refresh(session) ? status : STATUS_ERROR;
}

static bool follow_helpmate(Session *session, const Helpmate *helpmate) {
    Record *record = &session->document.record;
    const NodeId node = session->document.cursor.node;
    if (!follow_line(session, helpmate->lines, helpmate->plies))
        return false;
    const NodeId last = record_add_helpmate(record, node, &session->pos, helpmate);
    if (!stipulation_of(record).is_helpmate)
        record_add_doubt(record, last, HELPMATE_TERM, "a helpmate");
    if (session->interactive && !session->mode)
        buffer_add(&session->context.out, _("Enter steps through it.\n"));
    return session_refresh(session);
}

Status board_helpmate_run(Context *context) {
    Helpmate helpmate = {0};
    context->helpmate = &helpmate;
    Status status = session_run_operation(context->session);
    context->helpmate = NULL;
    const int end = session_node(context->session)->ply + helpmate.plies;
    if (status != STATUS_ERROR && helpmate.verdict == VERDICT_MATE && helpmate.plies > 0 &&
        end <= MAX_RECORD_PLIES && !follow_helpmate(context->session, &helpmate))
        status = STATUS_ERROR;
    helpmate_free(&helpmate);
    return status;
}

Status board_brinkmate_run(Context *context) {
    Session *session = context->session;
    const Status status = session_run_operation(session);
    const Solution *solution = context->solution;
    // A game's record is not given moves that were not played.
    if (status == STATUS_ERROR || solution->plies == 0 ||
        (session->mode && !session->mode->is_quiz))
        return status;
    if (!follow_line(session, solution->line, solution->plies))
        return STATUS_ERROR;
    if (session->interactive)
        buffer_add(&context->out, _("Enter steps through it.\n"));
    return session_refresh(session) ? status : STATUS_ERROR;
}

static Status keep_tree(const BoardSearch *search, const Tree *tree) {
    Session *session = search->context->session;
    Buffer *out = &session->context.out;
    if (tree->verdict == VERDICT_UNKNOWN) {
        buffer_printf(out, _("Undecided (%s).\n"), board_search_stop_text(search));
        return STATUS_UNKNOWN;
    }
    Move line[MAX_PLIES];
    const int plies = record_main_line(&tree->record, line, MAX_PLIES);
    if (!session_begin_change(session, CHANGE_RECORD) || !follow_line(session, line, plies) ||
        !graft(session, tree))
        return STATUS_ERROR;
    const int count = tree->move_count;
    if (tree->verdict == VERDICT_MATE)
        buffer_printf(out,
                      n_("Mate in %s. With its variations (変化) it has %d move",
                         "Mate in %s. With its variations (変化) it has %d moves", count),
                      length_text(plies, tree->notes[ROOT_NODE].plies, tree->shortest).text, count);
    else
        buffer_printf(out,
                      n_("No mate. The tries (紛れ) and their refutations have %d move",
                         "No mate. The tries (紛れ) and their refutations have %d moves", count),
                      count);
    buffer_add(out, tree->cut_count ? _(", and more were cut; `var` lists and enters them.\n")
                                    : _("; `var` lists and enters them.\n"));
    return STATUS_OK;
}

Status tree_run(Context *context) {
    BoardSearch search;
    if (!session_begin_search(context->session, &search, 0))
        return STATUS_ERROR;
    Tree tree = {0};
    const TreeRequest request = {.goal = context->options->goal};
    const Status status = tree_build(&tree, search.solver, &search.pos, search.attacker, &request)
                              ? keep_tree(&search, &tree)
                              : status_of(error_out_of_memory(&context->error));
    tree_free(&tree);
    return status;
}

Status tries_run(Context *context) {
    BoardSearch search;
    return session_begin_search(context->session, &search, 0) ? tries_list(&search, "")
                                                              : STATUS_ERROR;
}

Status why_run(Context *context) {
    BoardSearch search;
    if (!session_begin_search(context->session, &search, 0))
        return STATUS_ERROR;
    Move move = NO_MOVE;
    for (char **word = context->options->arguments; *word; word++) {
        const char *text = *word;
        char joined[128];
        // 同　銀 is printed with a space in it.
        if (word[1] && strlen(text) >= 3 && strcmp(text + strlen(text) - 3, "同") == 0) {
            snprintf(joined, sizeof joined, "%s%s", text, *++word);
            text = joined;
        }
        if (move != NO_MOVE)
            search = board_search_after(&search, move);
        move =
            dispatch_parse_move(context->session, &search.pos, search.previous, text, strlen(text));
        if (move == NO_MOVE)
            return STATUS_ERROR;
        if (board_search_lacks_check(&search, move)) {
            buffer_printf(&context->out, _("%s fails: it is not a check (王手).\n"),
                          board_search_text(&search, move).text);
            return STATUS_OK;
        }
    }
    return tries_explain(&search, move);
}
