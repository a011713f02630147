#include "report/tries/tries.h"

#include "format/text/text.h"
#include "rules/movegen.h"

#include <stdio.h>

enum { MOVE_COLUMNS = 15 };

// The length against the longest defence that counts, if that is known; a defence that outlasts it
// can only be a futile block.
static int longest_that_counts(const BoardSearch *search, const MoveResult *best) {
    if (search->pos.turn == search->attacker || best->verdict != VERDICT_MATE)
        return ANY_PLIES;
    Solution solution;
    board_search_solve(search, &solution);
    return solution.verdict == VERDICT_MATE ? solution.longest : ANY_PLIES;
}

static void add_banned_drop(const BoardSearch *search) {
    const Position *pos = &search->pos;
    Context *context = search->context;
    for (Square square = 0; square < pos->rules->squares; square++)
        if (move_fault(pos, move_drop(PAWN, square)) == FAULT_PAWN_DROP_MATE)
            buffer_printf(&context->out,
                          _("A pawn on %s would be mate by a pawn drop (打ち歩詰め).\n"),
                          square_text(pos->rules, square, context->options->notation).text);
}

static Status add_summary(const BoardSearch *search, const MoveResult *results, int count) {
    Buffer *out = &search->context->out;
    const bool attacking = search->pos.turn == search->attacker;
    int counts[3] = {0};
    for (int i = 0; i < count; i++)
        counts[results[i].verdict]++;
    const int good = counts[attacking ? VERDICT_MATE : VERDICT_NOMATE];
    char all[64];
    snprintf(all, sizeof all,
             attacking ? n_("%d check", "%d checks", count)
                       : n_("%d defence", "%d defences", count),
             count);
    if (attacking)
        add_banned_drop(search);
    if (counts[attacking ? VERDICT_NOMATE : VERDICT_MATE] == count)
        buffer_add(out, attacking ? _("No check mates") : _("Every defence loses"));
    else
        buffer_printf(out,
                      attacking ? n_("%d of %s mates", "%d of %s mate", good)
                                : n_("%d of %s escapes", "%d of %s escape", good),
                      good, all);
    if (counts[VERDICT_UNKNOWN])
        buffer_printf(out, _("; %d undecided"), counts[VERDICT_UNKNOWN]);
    buffer_add(out, _(".\n"));
    return counts[VERDICT_UNKNOWN] ? STATUS_UNKNOWN : STATUS_OK;
}

Status tries_list(const BoardSearch *search, const char *indent) {
    Context *context = search->context;
    const bool attacking = search->pos.turn == search->attacker;
    const MoveQuery query = board_search_query(search);
    MoveResult results[MAX_MOVES];
    const int count = move_results_list(&query, results);
    if (count == 0) {
        buffer_add(&context->out,
                   attacking ? _("There is no check.\n") : _("There is no defence.\n"));
        add_banned_drop(search);
        return STATUS_OK;
    }
    const int longest = longest_that_counts(search, &results[0]);
    for (int i = 0; i < count; i++) {
        const MoveText text = board_search_text(search, results[i].line[0]);
        buffer_printf(&context->out, "%s%s%*s", indent, text.text,
                      MAX(1, MOVE_COLUMNS - text_width(text.text)), "");
        if (results[i].shortest && results[i].longest > longest)
            buffer_add(&context->out, _("is a futile block (無駄合)"));
        else
            board_search_describe(search, &results[i]);
        buffer_add_char(&context->out, '\n');
    }
    return add_summary(search, results, count);
}

Status tries_explain(const BoardSearch *search, Move move) {
    Context *context = search->context;
    const MoveQuery query = board_search_query(search);
    MoveResult result = move_result_decide(&query, move, 0);
    move_result_measure(&query, &result);
    buffer_printf(&context->out, "%s ", board_search_text(search, move).text);
    board_search_describe(search, &result);
    buffer_add(&context->out, _(".\n"));
    if (result.verdict != VERDICT_NOMATE)
        return result.verdict == VERDICT_MATE ? STATUS_OK : STATUS_UNKNOWN;
    BoardSearch escaped = *search;
    for (int i = 0; i < result.plies; i++)
        escaped = board_search_after(&escaped, result.line[i]);
    if (position_ended_by_try(&escaped.pos))
        buffer_add(&context->out, _("That ends the game by a try.\n"));
    else if (escaped.pos.turn == escaped.attacker)
        tries_list(&escaped, _("  then "));
    return STATUS_OK;
}
