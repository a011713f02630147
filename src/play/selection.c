#include "play/selection.h"

#include "play/tactics.h"
#include "rules/movegen.h"

int add_close_checks(const Position *pos, Move *moves, int count) {
    const Square king = pos->king[opponent(pos->turn)];
    Move checks[MAX_MOVES];
    for (int i = legal_checks(pos, checks) - 1; i >= 0; i--)
        if (!pos->board[move_to(checks[i])] &&
            bitboard_has(pos->rules->at[king].around, move_to(checks[i])) &&
            !move_declines_for_nothing(pos, checks[i]))
            moves[count++] = checks[i];
    return count;
}

bool move_is_worth_playing_out(const Frame *frame, const Node *node, Move move) {
    enum { MARGIN = 200 };
    const Position *pos = &frame->pos;
    if (position_in_check(pos))
        return !node_may_prune(node) ||
               (pos->board[move_to(move)] && exchange_gain(pos, move) >= 0);
    return (frame->eval + move_gain(pos, move) + MARGIN > node->alpha ||
            move_gives_check(pos, move)) &&
           exchange_gain(pos, move) >= 0;
}

static int log2_of(int value) {
    return 31 - __builtin_clz((unsigned)value);
}

int move_reduction(const Search *search, const Node *node, Move move) {
    const Frame *frame = &search->frames[node->height];
    if (node->depth < 3 || node->tried < 2 || !move_is_quiet(&frame->pos, move))
        return 0;
    const int merit = merit_of(&search->merits, &frame->pos, frame->hints.last, move);
    const int reduction = (3 + log2_of(node->depth * node->depth) * log2_of(node->tried)) / 6 +
                          (node->beta - node->alpha == 1) - position_in_check(&frame[1].pos) -
                          merit / (MERIT_LIMIT / 2);
    return MAX(0, MIN(reduction, node->depth - 2));
}

int move_extension(const Search *search, const Node *node, Move move) {
    const Frame *frame = &search->frames[node->height];
    return search->plays_out_exchanges && position_in_check(&frame[1].pos) &&
           node->height < 2 * node->depth + 4 && exchange_gain(&frame->pos, move) >= 0;
}

bool move_is_hopeless(const Frame *frame, const Node *node, Move move) {
    const Position *pos = &frame->pos;
    if (move_declines_for_nothing(pos, move))
        return true;
    if (node->depth > 6)
        return false;
    const int affordable = move_is_quiet(pos, move) && !move_gives_check(pos, move)
                               ? 50 * node->depth * node->depth
                               : 350 * node->depth;
    return exchange_gain(pos, move) < -affordable;
}

bool quiet_moves_are_spent(const Frame *frame, const Node *node) {
    return !position_in_check(&frame->pos) &&
           (node->tried >= 5 + 2 * node->depth * node->depth ||
            (node->depth <= 4 && frame->eval + 120 + 150 * node->depth <= node->alpha));
}
