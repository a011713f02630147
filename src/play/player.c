#include "play/player.h"

#include "base/clock.h"
#include "play/onerow.h"
#include "play/root.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *description;
    int depth, whim;
    uint64_t nodes;
    bool plays_out_exchanges, uses_solver;
} Level;

static const Level LEVELS[TOP_LEVEL + 1] = {
    [1] = {"one ply, blind to the reply", .depth = 1, .whim = 400},
    [2] = {"one ply, with exchanges played out", .depth = 1, .whim = 300,
           .plays_out_exchanges = true},
    [3] = {"three plies, with exchanges played out", .depth = 3, .whim = 80,
           .plays_out_exchanges = true},
    [4] = {"a few thousand positions, and the mate solver", .depth = MAX_DEPTH, .whim = 40,
           .nodes = 5000, .plays_out_exchanges = true, .uses_solver = true},
    [5] = {"full strength, for as long as it is given", .depth = MAX_DEPTH,
           .plays_out_exchanges = true, .uses_solver = true},
};

struct Player {
    Search search;
    const Rules *rules; // with `level`, what the search's tables are for
    int level;
    Solver *solver;
    bool has_room_to_solve;
    OnerowTable *onerow;
    Random random;
};

const char *level_description(int level) {
    return LEVELS[level].description;
}

Player *player_new(size_t memory) {
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->has_room_to_solve = memory >= ONEROW_MEMORY;
    player->solver = solver_new(memory / 4, 1);
    if (player->solver && memo_init(&player->search.memo, memory - memory / 4))
        return player;
    player_free(player);
    return NULL;
}

void player_free(Player *player) {
    if (!player)
        return;
    if (player->solver)
        solver_free(player->solver);
    onerow_free(player->onerow);
    memo_free(&player->search.memo);
    free(player);
}

void player_restart(Player *player, uint64_t seed) {
    player->random = (Random){seed};
    player->rules = NULL;
}

// A low level must not profit from what a higher one has found.
static void adopt_tables(Player *player, const Rules *rules, int level) {
    Search *search = &player->search;
    if (player->rules == rules && player->level == level)
        return;
    player->rules = rules;
    player->level = level;
    evaluator_init(&search->evaluator, rules);
    memo_clear(&search->memo);
    memset(&search->merits, 0, sizeof search->merits);
    for (int height = 0; height <= MAX_HEIGHT; height++)
        search->frames[height].hints = (Hints){0};
    solver_forget(player->solver);
}

void player_prepare(Player *player, const Position *pos) {
    int score = 0;
    if (!player->has_room_to_solve || !onerow_is_solvable(pos) ||
        onerow_probe(player->onerow, pos, &score))
        return;
    onerow_free(player->onerow);
    player->onerow = onerow_solve(pos);
}

static double sooner(double a, double b) {
    return a > 0 && b > 0 ? MIN(a, b) : MAX(a, b);
}

// What the clock allows at the very most: a reserve is kept for the way to the referee.
static double clock_limit(const Clock *clock) {
    const double left = MAX(clock->remaining, 0) + clock->increment + clock->byoyomi;
    return MAX(left - MIN(left / 2, 0.1 + left / 50), 1e-3);
}

// The last second is a cushion against a busy machine or a slow link, and is barely touched.
static double clock_spare(const Clock *clock) {
    return MAX(MAX(clock->remaining - 1, clock->remaining / 20), 0);
}

// Byoyomi is lost unless it is used, so then there is no hurry short of the limit.
static double clock_share(const Clock *clock) {
    enum { MOVES_AHEAD = 30 };
    return clock_spare(clock) / MOVES_AHEAD + 0.9 * clock->increment + 2 * clock->byoyomi;
}

static double seconds_allowed(const Orders *orders) {
    const Clock *clock = &orders->clock;
    if (!clock->running)
        return orders->seconds;
    const double spare = clock_spare(clock);
    const double stretch =
        clock->byoyomi + clock->increment + MIN(spare / 4, spare / 10 + 2 * clock->increment);
    return sooner(orders->seconds, MAX(MIN(stretch, clock_limit(clock)), 1e-3));
}

static Choice choose_by_search(Player *player, const History *history, const Orders *orders,
                               double began) {
    enum { OPENING_PLIES = 8, OPENING_WHIM = 16 };
    const Level *level = &LEVELS[orders->level];
    const double seconds = seconds_allowed(orders);
    Search *search = &player->search;
    adopt_tables(player, history->pos.rules, orders->level);
    search_set_root(search, history);
    search->plays_out_exchanges = level->plays_out_exchanges;
    search->max_nodes = (uint64_t)sooner((double)level->nodes, (double)orders->nodes);
    search->deadline = seconds > 0 ? began + seconds : 0;
    search->stop = orders->stop;
    solver_begin(player->solver, &(Limits){.seconds = seconds, .stop = orders->stop});
    const Plan plan = {
        .orders = orders,
        .depth = (int)sooner(level->depth, orders->depth),
        .whim = MAX(level->whim, history->count <= OPENING_PLIES ? OPENING_WHIM : 0),
        .solver = level->uses_solver ? player->solver : NULL,
        .began = began,
        .comfort = orders->clock.running ? clock_share(&orders->clock) : 0,
        .random = &player->random,
    };
    return root_choose(search, history, &plan);
}

// Solving takes a moment that a short clock does not have.
static bool choose_perfectly(Player *player, const Position *pos, const Orders *orders,
                             Choice *choice) {
    enum { SECONDS_TO_SPARE = 10 };
    if (!orders->clock.running || clock_limit(&orders->clock) > SECONDS_TO_SPARE)
        player_prepare(player, pos);
    if (!onerow_probe(player->onerow, pos, &choice->score))
        return false;
    choice->exact = true;
    const int plies = choice->score == 0 ? 1 : MIN(score_plies(choice->score), MAX_HEIGHT);
    for (Position now = *pos; choice->line_length < plies;) {
        const Move move = onerow_best_move(player->onerow, &now, &player->random);
        choice->line[choice->line_length++] = move;
        position_play(&now, move);
    }
    return true;
}

Choice player_choose(Player *player, const History *history, const Orders *orders) {
    const double began = clock_seconds();
    const Position *pos = &history->pos;
    Move moves[MAX_MOVES];
    if (playable_moves(pos, moves) == 0) {
        const bool won = final_position_outcome(pos).winner == pos->turn;
        return (Choice){ACTION_NONE, won ? SCORE_WIN : -SCORE_WIN, .exact = true};
    }
    if (position_may_declare(pos, NULL))
        return (Choice){ACTION_DECLARE, score_win_in(1), .exact = true};
    Choice choice = {.action = ACTION_MOVE};
    if (orders->level < TOP_LEVEL || !choose_perfectly(player, pos, orders, &choice))
        return choose_by_search(player, history, orders, began);
    choice.seconds = clock_seconds() - began;
    if (orders->on_progress)
        orders->on_progress(&choice, orders->context);
    return choice;
}
