#include "play/search/alphabeta.h"

#include "play/search/pruning.h"
#include "play/search/see.h"
#include "rules/movegen.h"

#include <string.h>

static int search_node(GameSearch *search, int ply, int depth, int alpha, int beta);

// Returns whether the move refutes the position.
static bool node_update(GameSearch *search, AlphaBetaNode *node, Move move, int score) {
    node->tried++;
    node->best = MAX(node->best, score);
    if (score <= node->alpha)
        return false;
    StackEntry *entry = &search->stack[node->ply];
    entry->line[0] = move;
    entry->line_length = 1 + entry[1].line_length;
    memcpy(entry->line + 1, entry[1].line, entry[1].line_length * sizeof(Move));
    node->alpha = score;
    node->best_move = move;
    return score >= node->beta;
}

static int node_store(GameSearch *search, const AlphaBetaNode *node) {
    const StackEntry *entry = &search->stack[node->ply];
    Bound bound = node->best_move ? BOUND_EXACT : BOUND_UPPER;
    if (node->best >= node->beta)
        bound = BOUND_LOWER;
    if (!search->aborted)
        play_tt_store(&search->tt,
                      (PlayTtEntry){position_key(&entry->pos), node->best_move, (int16_t)node->best,
                                    (int16_t)entry->eval, (int8_t)node->depth, bound & 3, 0},
                      node->ply);
    return node->best;
}

// Past the horizon the side to move may rest on the evaluation, unless it is in check.
static int quiesce(GameSearch *search, AlphaBetaNode *node) {
    StackEntry *entry = &search->stack[node->ply];
    const Position *pos = &entry->pos;
    Move moves[MAX_MOVES];
    int count = 0;
    if (position_in_check(pos)) {
        count = legal_moves(pos, moves);
        node->best = -score_win_in(node->ply);
    } else {
        node->best = entry->eval;
        node->alpha = MAX(node->alpha, node->best);
        if (node->best >= node->beta)
            return node_store(search, node);
        count = tactical_moves(pos, moves);
        if (node->depth == 0)
            count = add_close_checks(pos, moves, count);
    }
    movepick_init(&entry->picker, pos, moves, count, &search->quiet_history, &entry->hints);
    for (Move move; !search->aborted && (move = movepick_next(&entry->picker)) != NO_MOVE;) {
        if (!quiescence_keeps_move(entry, node, move))
            continue;
        search_do_move(search, node->ply, move);
        const int score = -search_node(search, node->ply + 1, -1, -node->beta, -node->alpha);
        search_undo_move(search, node->ply);
        if (node_update(search, node, move, score))
            break;
    }
    return node_store(search, node);
}

static int search_move(GameSearch *search, const AlphaBetaNode *node, Move move) {
    const int ply = node->ply + 1;
    search_do_move(search, node->ply, move);
    const int depth = node->depth - 1 + move_extension(search, node, move);
    const int reduction = move_reduction(search, node, move);
    const int alpha = node->alpha;
    int score = SCORE_INFINITE;
    if (reduction > 0)
        score = -search_node(search, ply, depth - reduction, -alpha - 1, -alpha);
    if (score > alpha && node->tried > 0 && node->beta - alpha > 1)
        score = -search_node(search, ply, depth, -alpha - 1, -alpha);
    if (score > alpha)
        score = -search_node(search, ply, depth, -node->beta, -alpha);
    search_undo_move(search, node->ply);
    return score;
}

int search_root_move(GameSearch *search, Move move, int order, int depth, int alpha, int beta) {
    const AlphaBetaNode root = {.depth = depth, .alpha = alpha, .beta = beta, .tried = order};
    return search_move(search, &root, move);
}

// Reverse futility and null-move pruning: a score of at least beta, or else NO_SCORE.
static int prune_before_moves(GameSearch *search, const AlphaBetaNode *node) {
    const StackEntry *entry = &search->stack[node->ply];
    const int lead = entry->eval - node->beta;
    if (lead < 0 || node->beta - node->alpha > 1 || node->beta <= -SCORE_BY_REPETITION)
        return NO_SCORE;
    if (node->depth <= 5 && lead >= 170 * node->depth)
        return entry->eval;
    // On the tiny boards having to move is often what loses.
    if (node->depth < 2 || entry->reversible == 0 ||
        board_class(&entry->pos.rules->game) == BOARD_TINY)
        return NO_SCORE;
    const int depth = node->depth - 3 - node->depth / 4 - MIN(lead / 300, 2);
    search_do_move(search, node->ply, NO_MOVE);
    const int score = -search_node(search, node->ply + 1, MAX(depth, 0), -node->beta, -node->alpha);
    search_undo_move(search, node->ply);
    if (score < node->beta)
        return NO_SCORE;
    return score >= SCORE_BY_REPETITION ? node->beta : score;
}

static void update_quiet_stats(GameSearch *search, const AlphaBetaNode *node, const Move *failed,
                               int failures) {
    StackEntry *entry = &search->stack[node->ply];
    MoveHints *hints = &entry->hints;
    const int bonus = MIN(40 * node->depth * (node->depth + 2), MAX_HISTORY / 4);
    if (!move_is_quiet(&entry->pos, node->best_move))
        return;
    if (hints->killers[0] != node->best_move) {
        hints->killers[1] = hints->killers[0];
        hints->killers[0] = node->best_move;
    }
    quiet_history_update(&search->quiet_history, &entry->pos, hints->last, node->best_move, bonus);
    for (int i = 0; i < failures; i++)
        quiet_history_update(&search->quiet_history, &entry->pos, hints->last, failed[i], -bonus);
}

static int search_moves(GameSearch *search, AlphaBetaNode *node) {
    StackEntry *entry = &search->stack[node->ply];
    const Position *pos = &entry->pos;
    Move moves[MAX_MOVES];
    const int count = playable_moves(pos, moves);
    if (count == 0)
        return -score_win_in(node->ply);
    movepick_init(&entry->picker, pos, moves, count, &search->quiet_history, &entry->hints);

    int failures = 0; // quiet moves that did not refute, kept in `moves`
    bool skips_quiets = false;
    for (Move move; !search->aborted && (move = movepick_next(&entry->picker)) != NO_MOVE;) {
        if (node_may_prune(node) && move_is_pruned(entry, node, move))
            continue;
        if (node_update(search, node, move, search_move(search, node, move))) {
            update_quiet_stats(search, node, moves, failures);
            break;
        }
        if (move_is_quiet(pos, move))
            moves[failures++] = move;
        if (!skips_quiets && node_may_prune(node) && late_quiets_are_pruned(entry, node)) {
            movepick_skip_quiets(&entry->picker, pos);
            skips_quiets = true;
        }
    }
    return node_store(search, node);
}

// Depth 0 is the horizon, and -1 anything past it.
static int search_node(GameSearch *search, int ply, int depth, int alpha, int beta) {
    StackEntry *entry = &search->stack[ply];
    const Position *pos = &entry->pos;
    entry->line_length = 0;
    const int terminal = search_terminal_score(search, ply);
    if (terminal != NO_SCORE)
        return terminal;
    if (depth == 0 && !search->uses_quiescence)
        return position_is_checkmate(pos) ? -score_win_in(ply) : evaluate(&search->evaluator, pos);
    if (alpha >= score_win_in(ply + 1))
        return alpha;
    if (beta <= -score_win_in(ply))
        return beta;

    const PlayTtEntry known = play_tt_probe(&search->tt, position_key(pos), ply);
    if (beta - alpha == 1 && play_tt_cuts_off(known, depth, beta))
        return known.score;
    entry->hints.tt_move = known.move;
    entry->eval = NO_SCORE;
    if (!position_in_check(pos))
        entry->eval = known.bound ? known.eval : evaluate(&search->evaluator, pos);

    AlphaBetaNode node = {ply, depth, alpha, beta, NO_SCORE, 0, NO_MOVE};
    if (depth <= 0)
        return quiesce(search, &node);
    const int cutoff = prune_before_moves(search, &node);
    if (cutoff != NO_SCORE)
        return cutoff;
    // A position that no earlier iteration has seen is unlikely to matter much.
    node.depth -= depth >= 4 && known.move == NO_MOVE;
    return search_moves(search, &node);
}
