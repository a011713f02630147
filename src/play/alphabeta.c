#include "play/alphabeta.h"

#include "play/selection.h"
#include "play/tactics.h"
#include "rules/movegen.h"

#include <string.h>

static int search_node(Search *search, int height, int depth, int alpha, int beta);

// Returns whether the move refutes the position.
static bool node_note(Search *search, Node *node, Move move, int score) {
    node->tried++;
    node->best = MAX(node->best, score);
    if (score <= node->alpha)
        return false;
    Frame *frame = &search->frames[node->height];
    frame->line[0] = move;
    frame->line_length = 1 + frame[1].line_length;
    memcpy(frame->line + 1, frame[1].line, frame[1].line_length * sizeof(Move));
    node->alpha = score;
    node->best_move = move;
    return score >= node->beta;
}

static int node_store(Search *search, const Node *node) {
    const Frame *frame = &search->frames[node->height];
    Bound bound = node->best_move ? BOUND_EXACT : BOUND_UPPER;
    if (node->best >= node->beta)
        bound = BOUND_LOWER;
    if (!search->aborted)
        memo_store(&search->memo,
                   (MemoEntry){position_key(&frame->pos), node->best_move, (int16_t)node->best,
                               (int16_t)frame->eval, (int8_t)node->depth, bound & 3, 0},
                   node->height);
    return node->best;
}

// Past the horizon the side to move may rest on the evaluation, unless it is in check.
static int quiesce(Search *search, Node *node) {
    Frame *frame = &search->frames[node->height];
    const Position *pos = &frame->pos;
    Move moves[MAX_MOVES];
    int count = 0;
    if (position_in_check(pos)) {
        count = legal_moves(pos, moves);
        node->best = -score_win_in(node->height);
    } else {
        node->best = frame->eval;
        node->alpha = MAX(node->alpha, node->best);
        if (node->best >= node->beta)
            return node_store(search, node);
        count = tactical_moves(pos, moves);
        if (node->depth == 0)
            count = add_close_checks(pos, moves, count);
    }
    queue_fill(&frame->queue, pos, moves, count, &search->merits, &frame->hints);
    for (Move move; !search->aborted && (move = queue_pop(&frame->queue)) != NO_MOVE;) {
        if (!move_is_worth_playing_out(frame, node, move))
            continue;
        search_enter(search, node->height, move);
        const int score = -search_node(search, node->height + 1, -1, -node->beta, -node->alpha);
        search_leave(search, node->height);
        if (node_note(search, node, move, score))
            break;
    }
    return node_store(search, node);
}

static int search_move(Search *search, const Node *node, Move move) {
    const int height = node->height + 1;
    search_enter(search, node->height, move);
    const int depth = node->depth - 1 + move_extension(search, node, move);
    const int reduction = move_reduction(search, node, move);
    const int alpha = node->alpha;
    int score = SCORE_INFINITE;
    if (reduction > 0)
        score = -search_node(search, height, depth - reduction, -alpha - 1, -alpha);
    if (score > alpha && node->tried > 0 && node->beta - alpha > 1)
        score = -search_node(search, height, depth, -alpha - 1, -alpha);
    if (score > alpha)
        score = -search_node(search, height, depth, -node->beta, -alpha);
    search_leave(search, node->height);
    return score;
}

int search_root_move(Search *search, Move move, int order, int depth, int alpha, int beta) {
    const Node root = {.depth = depth, .alpha = alpha, .beta = beta, .tried = order};
    return search_move(search, &root, move);
}

// A score of at least beta if the position is too good to need its moves searched, else NO_SCORE.
static int early_cutoff(Search *search, const Node *node) {
    const Frame *frame = &search->frames[node->height];
    const int lead = frame->eval - node->beta;
    if (lead < 0 || node->beta - node->alpha > 1 || node->beta <= -SCORE_BY_REPETITION)
        return NO_SCORE;
    if (node->depth <= 5 && lead >= 170 * node->depth)
        return frame->eval;
    // On the tiny boards having to move is often what loses.
    if (node->depth < 2 || frame->reversible == 0 ||
        board_class(&frame->pos.rules->game) == BOARD_TINY)
        return NO_SCORE;
    const int depth = node->depth - 3 - node->depth / 4 - MIN(lead / 300, 2);
    search_enter(search, node->height, NO_MOVE);
    const int score =
        -search_node(search, node->height + 1, MAX(depth, 0), -node->beta, -node->alpha);
    search_leave(search, node->height);
    if (score < node->beta)
        return NO_SCORE;
    return score >= SCORE_BY_REPETITION ? node->beta : score;
}

static void learn_from_cutoff(Search *search, const Node *node, const Move *failed, int failures) {
    Frame *frame = &search->frames[node->height];
    Hints *hints = &frame->hints;
    const int bonus = MIN(40 * node->depth * (node->depth + 2), MERIT_LIMIT / 4);
    if (!move_is_quiet(&frame->pos, node->best_move))
        return;
    if (hints->killers[0] != node->best_move) {
        hints->killers[1] = hints->killers[0];
        hints->killers[0] = node->best_move;
    }
    merit_add(&search->merits, &frame->pos, hints->last, node->best_move, bonus);
    for (int i = 0; i < failures; i++)
        merit_add(&search->merits, &frame->pos, hints->last, failed[i], -bonus);
}

static int search_moves(Search *search, Node *node) {
    Frame *frame = &search->frames[node->height];
    const Position *pos = &frame->pos;
    Move moves[MAX_MOVES];
    const int count = playable_moves(pos, moves);
    if (count == 0)
        return -score_win_in(node->height);
    queue_fill(&frame->queue, pos, moves, count, &search->merits, &frame->hints);

    int failures = 0; // quiet moves that did not refute, kept in `moves`
    bool spent = false;
    for (Move move; !search->aborted && (move = queue_pop(&frame->queue)) != NO_MOVE;) {
        if (node_may_prune(node) && move_is_hopeless(frame, node, move))
            continue;
        if (node_note(search, node, move, search_move(search, node, move))) {
            learn_from_cutoff(search, node, moves, failures);
            break;
        }
        if (move_is_quiet(pos, move))
            moves[failures++] = move;
        if (!spent && node_may_prune(node) && quiet_moves_are_spent(frame, node)) {
            queue_drop_quiet(&frame->queue, pos);
            spent = true;
        }
    }
    return node_store(search, node);
}

// Depth 0 is the horizon, and -1 anything past it.
static int search_node(Search *search, int height, int depth, int alpha, int beta) {
    Frame *frame = &search->frames[height];
    const Position *pos = &frame->pos;
    frame->line_length = 0;
    const int ruled = search_ruled_score(search, height);
    if (ruled != NO_SCORE)
        return ruled;
    if (depth == 0 && !search->plays_out_exchanges)
        return position_is_checkmate(pos) ? -score_win_in(height)
                                          : evaluate(&search->evaluator, pos);
    if (alpha >= score_win_in(height + 1))
        return alpha;
    if (beta <= -score_win_in(height))
        return beta;

    const MemoEntry known = memo_probe(&search->memo, position_key(pos), height);
    if (beta - alpha == 1 && memo_settles(known, depth, beta))
        return known.score;
    frame->hints.first = known.move;
    frame->eval = NO_SCORE;
    if (!position_in_check(pos))
        frame->eval = known.bound ? known.eval : evaluate(&search->evaluator, pos);

    Node node = {height, depth, alpha, beta, NO_SCORE, 0, NO_MOVE};
    if (depth <= 0)
        return quiesce(search, &node);
    const int cutoff = early_cutoff(search, &node);
    if (cutoff != NO_SCORE)
        return cutoff;
    // A position that no earlier iteration has seen is unlikely to matter much.
    node.depth -= depth >= 4 && known.move == NO_MOVE;
    return search_moves(search, &node);
}
