#include "play/search/root.h"

#include "base/clock.h"
#include "play/search/see.h"
#include "rules/movegen.h"

#include <string.h>

enum { LEAST_EFFORT = 300 };
_Static_assert(SCORE_WIN - MAX_PLIES - 1 >= SCORE_DECIDED, "every mate has a score");

typedef struct {
    Move move;
    int noise;
    int score;                  // with the noise; only a bound, but for the best move's
    int mated_in;               // plies, if the solver has found that the move loses; else 0
    uint64_t refutation_effort; // the effort that the solver was last given to find that
} RootMove;

typedef struct {
    GameSearch *search;
    const GameHistory *history;
    const Plan *plan;
    Choice choice;
    uint64_t mate_sought_at;
    int count;
    RootMove moves[MAX_MOVES];
} Root;

static void bring_forward(Root *root, int from, int to) {
    const RootMove move = root->moves[from];
    memmove(&root->moves[to + 1], &root->moves[to], (from - to) * sizeof move);
    root->moves[to] = move;
}

// Shuffled, so that equal moves are all played in time.
static void list_moves(Root *root) {
    const Position *pos = &root->history->pos;
    const int noise = root->plan->noise;
    Move moves[MAX_MOVES];
    root->count = playable_moves(pos, moves);
    for (int i = 0; i < root->count; i++) {
        RootMove *move = &root->moves[i];
        *move =
            (RootMove){moves[i], .noise = random_below(root->plan->random, noise + 1) - noise / 2};
        if (moves[i] != MOVE_PASS && move_is_useless_non_promotion(pos, moves[i]))
            move->noise = -noise - 1;
        bring_forward(root, i, random_below(root->plan->random, i + 1));
    }
}

// The solver gets a fixed share of the work, and is asked again once that has grown fourfold.
static uint64_t renewed_effort(const Root *root, uint64_t *last_effort) {
    const uint64_t effort = LEAST_EFFORT + root->search->nodes / 16;
    if (!root->plan->solver || effort < 4 * *last_effort)
        return 0;
    return *last_effort = effort;
}

// A mate by checks for the side to move.
static Answer ask_for_mate(const Root *root, const Position *pos, int within, uint64_t effort) {
    if (effort == 0 || pos->king[opponent(pos->turn)] == NO_SQUARE || position_ended_by_try(pos))
        return (Answer){.verdict = VERDICT_UNKNOWN};
    return solver_ask(root->plan->solver, pos, pos->turn,
                      (Question){within, LENGTH_STRICT, effort});
}

static void report(Root *root) {
    const Plan *plan = root->plan;
    root->choice.nodes =
        root->search->nodes + (plan->solver ? solver_progress(plan->solver).nodes : 0);
    root->choice.seconds = clock_seconds() - plan->began;
}

// Takes the solver's mate if there is one, as short as the effort can make it.
static bool seek_mate(Root *root) {
    const Position *pos = &root->history->pos;
    const uint64_t effort = renewed_effort(root, &root->mate_sought_at);
    Answer mate = ask_for_mate(root, pos, ANY_PLIES, 2 * effort);
    if (mate.verdict != VERDICT_MATE)
        return false;
    while (mate.plies > 1) {
        const Answer shorter = ask_for_mate(root, pos, mate.plies - 2, 4 * effort);
        if (shorter.verdict != VERDICT_MATE)
            break;
        mate = shorter;
    }
    // Proofs found at different turns could lead round in a circle of checks, and that loses.
    const Position after = position_after(pos, mate.move);
    if (score_win_in(mate.plies) <= root->choice.score ||
        game_history_occurrences(root->history, &after) > 1)
        return false;
    root->choice.score = score_win_in(mate.plies);
    root->choice.line[0] = mate.move;
    root->choice.line_length = 1;
    return true;
}

static void look_for_refuting_mate(const Root *root, RootMove *move) {
    const Position after = position_after(&root->history->pos, move->move);
    const Answer mate =
        ask_for_mate(root, &after, ANY_PLIES, renewed_effort(root, &move->refutation_effort));
    if (mate.verdict == VERDICT_MATE)
        move->mated_in = mate.plies + 1;
}

static int with_noise(int score, int noise) {
    return score >= -SCORE_MOST && score <= SCORE_MOST ? score + noise : score;
}

static int score_move(Root *root, int index, int depth, int alpha, int beta) {
    RootMove *move = &root->moves[index];
    int score = search_root_move(root->search, move->move, index, depth,
                                 with_noise(alpha, -move->noise), with_noise(beta, -move->noise));
    score = with_noise(score, move->noise);
    if (score > alpha && depth >= 3 && !score_is_decided(score) && !move->mated_in &&
        !root->search->aborted)
        look_for_refuting_mate(root, move);
    return move->mated_in ? MIN(score, -score_win_in(move->mated_in)) : score;
}

static void set_best_move(Root *root, int index, int depth) {
    const RootMove *move = &root->moves[index];
    const StackEntry *reply = &root->search->stack[1];
    Choice *choice = &root->choice;
    choice->score = with_noise(move->score, -move->noise);
    choice->depth = depth;
    choice->line[0] = move->move;
    choice->line_length = 1 + (move->mated_in ? 0 : reply->line_length);
    memcpy(choice->line + 1, reply->line, reply->line_length * sizeof(Move));
    bring_forward(root, index, 0);
}

static int search_root_moves(Root *root, int depth, int alpha, int beta) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < root->count && alpha < beta; i++) {
        const int score = score_move(root, i, depth, alpha, beta);
        if (root->search->aborted)
            break;
        root->moves[i].score = score;
        best = MAX(best, score);
        if (score > alpha) {
            alpha = score;
            set_best_move(root, i, depth);
        }
    }
    return best;
}

// An iteration may be cut short just after the favourite has been found to lose. Any move that is
// not yet known to lose is better, and the position is not yet known to be lost.
static void replace_lost_best_move(Root *root) {
    if (root->moves[0].score > -SCORE_BY_REPETITION)
        return;
    int best = 0;
    for (int i = 1; i < root->count; i++)
        if (root->moves[i].score > root->moves[best].score)
            best = i;
    if (best == 0)
        return;
    root->search->stack[1].line_length = 0;
    root->moves[best].score = MIN(root->moves[best].score, SCORE_MOST);
    set_best_move(root, best, root->choice.depth);
}

// A narrow window round the last score, widened until the score falls inside.
static void aspiration_search(Root *root, int depth) {
    enum { FIRST_WIDTH = 60, WIDEST = 2000 };
    int score = root->moves[0].score;
    int below = depth >= 4 ? FIRST_WIDTH : WIDEST;
    int above = below;
    while (!root->search->aborted) {
        const bool modest = score > -SCORE_MOST + WIDEST && score < SCORE_MOST - WIDEST;
        const int alpha = modest && below < WIDEST ? score - below : -SCORE_INFINITE;
        const int beta = modest && above < WIDEST ? score + above : SCORE_INFINITE;
        score = search_root_moves(root, depth, alpha, beta);
        if (score > alpha && score < beta)
            return;
        *(score <= alpha ? &below : &above) *= 3;
    }
}

// After the first iteration, whose bounds are near enough to scores, later moves are reduced.
static void sort_by_score(Root *root) {
    for (int from = 2; from < root->count; from++) {
        int to = from;
        while (to > 1 && root->moves[to - 1].score < root->moves[from].score)
            to--;
        bring_forward(root, from, to);
    }
}

// An iteration takes about as long as all before it; a change of mind is worth some more time.
static bool is_time_to_move(const Root *root, int depth, bool best_move_changed) {
    const int score = root->choice.score;
    const double optimum_seconds = root->plan->optimum_seconds;
    if (score_is_decided(score) && depth > MIN(score_plies(score), MAX_DEPTH / 4))
        return true;
    return optimum_seconds > 0 &&
           (root->count == 1 ||
            root->choice.seconds > optimum_seconds * (best_move_changed ? 1.0 : 0.6));
}

Choice root_choose(GameSearch *search, const GameHistory *history, const Plan *plan) {
    Root root = {search, history, plan, .choice = {ACTION_MOVE, .line_length = 1}};
    list_moves(&root);
    root.choice.line[0] = root.moves[0].move;
    for (int depth = 1; depth <= plan->depth; depth++) {
        const Move before = root.choice.line[0];
        aspiration_search(&root, depth);
        replace_lost_best_move(&root);
        if (depth == 1) {
            sort_by_score(&root);
            search->may_abort = true;
        }
        const bool mates = !search->aborted && seek_mate(&root);
        report(&root);
        // Growing takes time too.
        if (search->deadline == 0 || plan->began + 2 * root.choice.seconds < search->deadline)
            play_tt_grow(&search->tt);
        if (plan->limits->on_progress && (mates || root.choice.depth == depth))
            plan->limits->on_progress(&root.choice, plan->limits->context);
        if (mates || search_must_stop(search) ||
            is_time_to_move(&root, depth, root.choice.line[0] != before))
            break;
    }
    return root.choice;
}
