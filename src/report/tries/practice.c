#include "report/tries/practice.h"

#include "rules/movegen.h"

enum { QUICK_EFFORT = 2000000, EXTRA_PLIES = 6 };

static void add_piece(const BoardSearch *search, Move move) {
    const Position *pos = &search->pos;
    const Kind kind = piece_kind(position_mover(pos, move));
    const Notation notation = search->context->options->notation;
    Buffer *out = &search->context->out;
    const char *name = piece_term(&pos->rules->game, kind);
    const char *letters = piece_text(pos->rules, kind, notation);
    if (move_is_drop(move))
        buffer_printf(out, _("drop the %s (%s).\n"), name, letters);
    else
        buffer_printf(out, _("move the %s (%s) that is on %s.\n"), name, letters,
                      square_text(pos->rules, move_from(move), notation).text);
}

void practice_give_hint(const BoardSearch *search, HintCount *hints, Move move, bool is_brinkmate,
                        LengthText length) {
    enum { HINTS = 3 };
    Buffer *out = &search->context->out;
    const uint64_t position = position_key(&search->pos);
    const int given = hints->position == position ? hints->count : 0;
    hints->position = position;
    hints->count = MIN(given + 1, HINTS);
    buffer_printf(out, _("Hint %d of %d: "), hints->count, HINTS);
    if (given == 0 && is_brinkmate)
        buffer_printf(out,
                      move_gives_check(&search->pos, move)
                          ? _("the brinkmate in %s begins with a check.\n")
                          : _("the brinkmate in %s begins with a quiet move.\n"),
                      length.text);
    else if (given == 0)
        buffer_printf(out,
                      move_is_drop(move) ? _("the mate in %s begins with a drop.\n")
                                         : _("the mate in %s begins with a piece on the board.\n"),
                      length.text);
    else if (given == 1)
        add_piece(search, move);
    else
        buffer_printf(out, _("play %s.\n"), board_search_text(search, move).text);
}

Status practice_hint(const BoardSearch *search, HintCount *hints) {
    Buffer *out = &search->context->out;
    Solution solution;
    board_search_solve(search, &solution);
    if (solution.verdict == VERDICT_UNKNOWN) {
        buffer_printf(out, _("No hint: the search is undecided (%s).\n"),
                      board_search_stop_text(search));
        return STATUS_UNKNOWN;
    }
    if (solution.verdict == VERDICT_NOMATE) {
        buffer_add(out, _("There is no mate here; `eval` finds the best move of a game.\n"));
        return STATUS_NEGATIVE;
    }
    if (solution.plies == 0)
        buffer_add(out, _("It is mate already.\n"));
    else if (search->pos.turn != search->attacker)
        buffer_printf(out,
                      solution.shortest ? _("The best defence is %s.\n")
                                        : _("The best defence found is %s.\n"),
                      board_search_text(search, solution.line[0]).text);
    else
        practice_give_hint(search, hints, solution.line[0], false, solution_length_text(&solution));
    return STATUS_OK;
}

static Status refute(const BoardSearch *search, const MoveResult *result, const char *advice) {
    Buffer *out = &search->context->out;
    const MoveText text = board_search_text(search, result->line[0]);
    buffer_printf(out, "%s ", text.text);
    if (result->verdict == VERDICT_MATE)
        buffer_printf(out, _("mates, but no defence was found (%s)"),
                      board_search_stop_text(search));
    else
        board_search_describe(search, result);
    buffer_printf(out, _(". %s\n"), advice);
    return result->verdict == VERDICT_NOMATE ? STATUS_NEGATIVE : STATUS_UNKNOWN;
}

// To prove that a wrong move never mates can take minutes, when all that a learner needs is the
// defence that holds out well beyond the problem's length.
static bool refute_in_brief(const BoardSearch *search, Move move, int length, const char *advice) {
    const BoardSearch after = board_search_after(search, move);
    const Question question = {length + EXTRA_PLIES - 1, LENGTH_STRICT, QUICK_EFFORT};
    const Answer answer = solver_ask(after.solver, &after.pos, after.attacker, question);
    if (answer.verdict != VERDICT_NOMATE || answer.move == NO_MOVE)
        return false;
    Buffer *out = &search->context->out;
    buffer_printf(out, _("%s does not mate within %s plies against %s. %s\n"),
                  board_search_text(search, move).text, numeral(question.within + 1).text,
                  board_search_text(&after, answer.move).text, advice);
    return true;
}

Status practice_judge(const BoardSearch *search, Move move, const char *advice,
                      MoveResult *result) {
    Buffer *out = &search->context->out;
    if (board_search_lacks_check(search, move)) {
        buffer_printf(out, _("%s is not a check (王手), as every attacking move must be.\n"),
                      board_search_text(search, move).text);
        return STATUS_NEGATIVE;
    }
    Solution best;
    board_search_solve(search, &best);
    const MoveQuery query = board_search_query(search);
    *result = move_result_decide(&query, move, QUICK_EFFORT);
    if (result->verdict == VERDICT_UNKNOWN && refute_in_brief(search, move, best.longest, advice))
        return STATUS_NEGATIVE;
    if (result->verdict == VERDICT_UNKNOWN)
        *result = move_result_decide(&query, move, 0);
    move_result_measure(&query, result);
    if (result->longest == 0)
        return refute(search, result, advice);
    if (best.verdict == VERDICT_MATE && best.longest < result->longest)
        move_result_follow_form(&query, &best, result);
    const bool is_slower = best.verdict == VERDICT_MATE && best.longest < result->longest;
    if (is_slower && !result->shortest)
        buffer_printf(out, _("%s mates too, though perhaps not as soon as the mate in %s.\n"),
                      board_search_text(search, move).text, solution_length_text(&best).text);
    else if (is_slower)
        buffer_printf(out, _("%s mates too, but there is a mate in %s; `undo` to look for it.\n"),
                      board_search_text(search, move).text, solution_length_text(&best).text);
    else if (result->plies > 1)
        buffer_printf(out, _("%s is right.\n"), board_search_text(search, move).text);
    return STATUS_OK;
}
