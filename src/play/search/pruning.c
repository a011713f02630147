#include "play/search/pruning.h"

#include "play/search/see.h"
#include "rules/movegen.h"

int add_close_checks(const Position *pos, Move *moves, int count) {
    const Square king = pos->king[opponent(pos->turn)];
    Move checks[MAX_MOVES];
    for (int i = legal_checks(pos, checks) - 1; i >= 0; i--)
        if (!pos->board[move_to(checks[i])] &&
            bitboard_has(pos->rules->at[king].around, move_to(checks[i])) &&
            !move_is_useless_non_promotion(pos, checks[i]))
            moves[count++] = checks[i];
    return count;
}

bool quiescence_keeps_move(const StackEntry *entry, const AlphaBetaNode *node, Move move) {
    enum { MARGIN = 200 };
    const Position *pos = &entry->pos;
    if (position_in_check(pos))
        return !node_may_prune(node) || (pos->board[move_to(move)] && see_value(pos, move) >= 0);
    return (entry->eval + move_gain(pos, move) + MARGIN > node->alpha ||
            move_gives_check(pos, move)) &&
           see_value(pos, move) >= 0;
}

static int log2_of(int value) {
    return 31 - __builtin_clz((unsigned)value);
}

int move_reduction(const GameSearch *search, const AlphaBetaNode *node, Move move) {
    const StackEntry *entry = &search->stack[node->ply];
    if (node->depth < 3 || node->tried < 2 || !move_is_quiet(&entry->pos, move))
        return 0;
    const int history =
        quiet_history_score(&search->quiet_history, &entry->pos, entry->hints.last, move);
    const int reduction = (3 + log2_of(node->depth * node->depth) * log2_of(node->tried)) / 6 +
                          (node->beta - node->alpha == 1) - position_in_check(&entry[1].pos) -
                          history / (MAX_HISTORY / 2);
    return MAX(0, MIN(reduction, node->depth - 2));
}

int move_extension(const GameSearch *search, const AlphaBetaNode *node, Move move) {
    const StackEntry *entry = &search->stack[node->ply];
    return search->uses_quiescence && position_in_check(&entry[1].pos) &&
           node->ply < 2 * node->depth + 4 && see_value(&entry->pos, move) >= 0;
}

bool move_is_pruned(const StackEntry *entry, const AlphaBetaNode *node, Move move) {
    const Position *pos = &entry->pos;
    if (move_is_useless_non_promotion(pos, move))
        return true;
    if (node->depth > 6)
        return false;
    const int affordable = move_is_quiet(pos, move) && !move_gives_check(pos, move)
                               ? 50 * node->depth * node->depth
                               : 350 * node->depth;
    return see_value(pos, move) < -affordable;
}

bool late_quiets_are_pruned(const StackEntry *entry, const AlphaBetaNode *node) {
    return !position_in_check(&entry->pos) &&
           (node->tried >= 5 + 2 * node->depth * node->depth ||
            (node->depth <= 4 && entry->eval + 120 + 150 * node->depth <= node->alpha));
}
