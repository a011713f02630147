#include "report/tries/board_search.h"

#include "report/solve/solve_report.h"
#include "rules/movegen.h"

bool board_search_begin(BoardSearch *search, Context *context, const Problem *problem,
                        Move previous, double patience) {
    *search = (BoardSearch){context, context_begin_search(context, problem), problem->pos, previous,
                            problem->attacker};
    if (!search->solver)
        return false;
    Limits limits = context_limits(context);
    if (limits.seconds <= 0 && limits.nodes == 0)
        limits.seconds = patience;
    budget_begin_job(&search->budget, search->solver, search->attacker, &limits);
    return true;
}

BoardSearch board_search_after(const BoardSearch *search, Move move) {
    BoardSearch after = *search;
    position_play(&after.pos, move);
    after.previous = move;
    return after;
}

MoveQuery board_search_query(const BoardSearch *search) {
    const bool strict = search->context->options->goal.length == LENGTH_STRICT;
    return (MoveQuery){search->solver, &search->pos, search->attacker,
                       strict ? LENGTH_STRICT : LENGTH_BOOK};
}

void board_search_solve(const BoardSearch *search, Solution *solution) {
    const MoveQuery query = board_search_query(search);
    move_query_solve(&query, solution);
}

MoveText board_search_text(const BoardSearch *search, Move move) {
    return move_text(&search->pos, move, search->previous, search->context->options->notation);
}

bool board_search_lacks_check(const BoardSearch *search, Move move) {
    return search->pos.turn == search->attacker &&
           (move == MOVE_PASS || !move_gives_check(&search->pos, move));
}

const char *board_search_stop_text(const BoardSearch *search) {
    const StopReason reason = solver_stop_reason(search->solver);
    return limit_text(reason == STOP_NONE ? STOP_DEPTH : reason);
}

static void describe_mate(const BoardSearch *search, const MoveResult *result) {
    Context *context = search->context;
    Buffer *out = &context->out;
    const bool attacking = search->pos.turn == search->attacker;
    if (result->longest == 0) {
        buffer_add(out, attacking ? C_("of a check", "mates") : C_("of a defence", "loses"));
        return;
    }
    const Numeral length = numeral(result->longest);
    if (attacking)
        buffer_printf(out, result->shortest ? _("mates in %s") : _("mates in %s or fewer"),
                      length.text);
    else
        buffer_printf(out, result->shortest ? _("loses in %s") : _("loses in %s or fewer"),
                      length.text);
    if (result->plies > 1) {
        const BoardSearch after = board_search_after(search, result->line[0]);
        buffer_add(out, _(": "));
        line_excerpt(&after.pos, after.previous, result->line + 1, result->plies - 1,
                     RESULT_MOVES - 1, context->options->notation, out);
    }
    if (result->spare)
        buffer_printf(out, _(" (spare: %s)"),
                      hand_text(search->pos.rules, result->spare, context->options->notation).text);
}

void board_search_describe(const BoardSearch *search, const MoveResult *result) {
    Context *context = search->context;
    const BoardSearch after = board_search_after(search, result->line[0]);
    if (result->verdict == VERDICT_MATE) {
        describe_mate(search, result);
    } else if (result->verdict == VERDICT_UNKNOWN) {
        buffer_printf(&context->out, _("is undecided (%s)"), board_search_stop_text(search));
    } else if (result->plies > 1) {
        buffer_printf(&context->out, _("fails to %s"),
                      board_search_text(&after, result->line[1]).text);
    } else {
        buffer_add(&context->out, search->pos.turn == search->attacker ? _("fails") : _("escapes"));
    }
}
