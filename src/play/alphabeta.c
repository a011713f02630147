#include "play/alphabeta.h"

#include "base/clock.h"
#include "play/tactics.h"
#include "rules/movegen.h"

#include <string.h>

// One call of the search. The frame at `height` holds its position.
typedef struct {
    int height, depth, alpha, beta;
    int best, tried;
    Move best_move;
} Node;

enum { NO_SCORE = -SCORE_INFINITE };

// The first iteration may overrun any limit by this much, so that there is a move worth playing.
enum { FIRST_NODES = 5000 };

static int search_node(Search *search, int height, int depth, int alpha, int beta);

bool search_must_stop(Search *search) {
    const bool out_of_nodes = search->max_nodes > 0 && search->nodes >= search->max_nodes;
    if (search->may_abort || search->nodes > FIRST_NODES)
        search->aborted = search->aborted || out_of_nodes ||
                          (search->stop && atomic_load(search->stop)) ||
                          (search->deadline > 0 && clock_seconds() >= search->deadline);
    return search->aborted;
}

static uint8_t *boards_seen(Search *search, const Visit *visit) {
    return &search->boards_seen[visit->board_key % sizeof search->boards_seen];
}

void search_set_root(Search *search, const History *history) {
    const size_t count = MIN(history->count, VISITS_KEPT);
    memcpy(search->visits, history->visits + history->count - count, count * sizeof(Visit));
    memset(search->boards_seen, 0, sizeof search->boards_seen);
    for (size_t i = 0; i < count; i++)
        *boards_seen(search, &search->visits[i]) = 1;
    search->root_visit = &search->visits[count - 1];
    search->frames[0].pos = history->pos;
    search->frames[0].reversible = (int)count - 1;
    search->frames[0].eval = NO_SCORE;
    memo_next_search(&search->memo);
    search->nodes = 0;
    search->may_abort = search->aborted = false;
}

// NO_MOVE is the null move: the turn is given away to see what is threatened.
static void enter(Search *search, int height, Move move) {
    const Frame *parent = &search->frames[height];
    Frame *child = &search->frames[height + 1];
    const bool passes = move == NO_MOVE || move == MOVE_PASS;
    child->pos = parent->pos;
    position_play(&child->pos, passes ? MOVE_PASS : move);
    __builtin_prefetch(&search->memo.entries[position_key(&child->pos) & search->memo.mask]);
    child->hints.last = passes ? NO_ARRIVAL : arrival_of(&parent->pos, move);
    child->reversible = move == NO_MOVE ? 0 : parent->reversible + 1;
    search->root_visit[height + 1] = visit_of(&child->pos);
    ++*boards_seen(search, &search->root_visit[height + 1]);
    if (++search->nodes % 128 == 0)
        search_must_stop(search);
}

static void leave(Search *search, int height) {
    --*boards_seen(search, &search->root_visit[height + 1]);
}

static int outcome_score(Outcome outcome, Color turn, int win) {
    if (outcome.drawn)
        return 0;
    return outcome.winner == turn ? win : -win;
}

// A cycle inside the search can be repeated at will. One that began in the game counts only from
// its third time, since the side that it harms may still turn aside.
static int cycle_score(Search *search, int height) {
    const Position *pos = &search->frames[height].pos;
    const Visit *now = &search->root_visit[height];
    if (*boards_seen(search, now) < 2)
        return NO_SCORE;
    int repeats = 0;
    for (int back = 2; back <= search->frames[height].reversible; back += 2) {
        const Visit *then = now - back;
        if (visit_repeats(then, now) && (back < height || ++repeats == 2))
            return outcome_score(repetition_outcome(&pos->rules->game, then, now, pos->turn),
                                 pos->turn, SCORE_BY_REPETITION);
    }
    return NO_SCORE;
}

// The score if the rules decide it before any move is looked at, or else NO_SCORE.
static int ruled_score(Search *search, int height) {
    const Position *pos = &search->frames[height].pos;
    if (position_ended_by_try(pos))
        return outcome_score(final_position_outcome(pos), pos->turn, score_win_in(height));
    const int cycle = cycle_score(search, height);
    if (cycle != NO_SCORE)
        return cycle;
    if (position_may_declare(pos, NULL))
        return score_win_in(height + 1);
    return height == MAX_HEIGHT ? evaluate(&search->evaluator, pos) : NO_SCORE;
}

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

// Until one move is known not to lose, none may be left out: so every forced win is a real one.
static bool node_may_prune(const Node *node) {
    return node->best > -SCORE_BY_REPETITION;
}

// Checks beside the king are looked at on the first ply past the horizon: most mates are those.
static int add_close_checks(const Position *pos, Move *moves, int count) {
    const Square king = pos->king[opponent(pos->turn)];
    Move checks[MAX_MOVES];
    for (int i = legal_checks(pos, checks) - 1; i >= 0; i--)
        if (!pos->board[move_to(checks[i])] &&
            bitboard_has(pos->rules->at[king].around, move_to(checks[i])) &&
            !move_declines_for_nothing(pos, checks[i]))
            moves[count++] = checks[i];
    return count;
}

static bool is_worth_playing_out(const Frame *frame, const Node *node, Move move) {
    enum { MARGIN = 200 };
    const Position *pos = &frame->pos;
    if (position_in_check(pos))
        return !node_may_prune(node) ||
               (pos->board[move_to(move)] && exchange_gain(pos, move) >= 0);
    return (frame->eval + move_gain(pos, move) + MARGIN > node->alpha ||
            move_gives_check(pos, move)) &&
           exchange_gain(pos, move) >= 0;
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
        if (!is_worth_playing_out(frame, node, move))
            continue;
        enter(search, node->height, move);
        const int score = -search_node(search, node->height + 1, -1, -node->beta, -node->alpha);
        leave(search, node->height);
        if (node_note(search, node, move, score))
            break;
    }
    return node_store(search, node);
}

static int log2_of(int value) {
    return 31 - __builtin_clz((unsigned)value);
}

// Late quiet moves are searched less deeply at first.
static int reduction_of(const Search *search, const Node *node, Move move) {
    const Frame *frame = &search->frames[node->height];
    if (node->depth < 3 || node->tried < 2 || !move_is_quiet(&frame->pos, move))
        return 0;
    const int merit = merit_of(&search->merits, &frame->pos, frame->hints.last, move);
    const int reduction = (3 + log2_of(node->depth * node->depth) * log2_of(node->tried)) / 6 +
                          (node->beta - node->alpha == 1) - position_in_check(&frame[1].pos) -
                          merit / (MERIT_LIMIT / 2);
    return MAX(0, MIN(reduction, node->depth - 2));
}

// A safe check costs no depth, up to a height at which a run of them would swamp the search.
static int extension_of(const Search *search, const Node *node, Move move) {
    const Frame *frame = &search->frames[node->height];
    return search->plays_out_exchanges && position_in_check(&frame[1].pos) &&
           node->height < 2 * node->depth + 4 && exchange_gain(&frame->pos, move) >= 0;
}

static int search_move(Search *search, const Node *node, Move move) {
    const int height = node->height + 1;
    enter(search, node->height, move);
    const int depth = node->depth - 1 + extension_of(search, node, move);
    const int reduction = reduction_of(search, node, move);
    const int alpha = node->alpha;
    int score = SCORE_INFINITE;
    if (reduction > 0)
        score = -search_node(search, height, depth - reduction, -alpha - 1, -alpha);
    if (score > alpha && node->tried > 0 && node->beta - alpha > 1)
        score = -search_node(search, height, depth, -alpha - 1, -alpha);
    if (score > alpha)
        score = -search_node(search, height, depth, -node->beta, -alpha);
    leave(search, node->height);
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
    enter(search, node->height, NO_MOVE);
    const int score =
        -search_node(search, node->height + 1, MAX(depth, 0), -node->beta, -node->alpha);
    leave(search, node->height);
    if (score < node->beta)
        return NO_SCORE;
    return score >= SCORE_BY_REPETITION ? node->beta : score;
}

// Near the horizon, moves that give pieces away are not searched.
static bool is_hopeless(const Frame *frame, const Node *node, Move move) {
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

static bool quiet_moves_are_spent(const Frame *frame, const Node *node) {
    return !position_in_check(&frame->pos) &&
           (node->tried >= 5 + 2 * node->depth * node->depth ||
            (node->depth <= 4 && frame->eval + 120 + 150 * node->depth <= node->alpha));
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
        if (node_may_prune(node) && is_hopeless(frame, node, move))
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
    const int ruled = ruled_score(search, height);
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
