#include "play/player.h"

#include "base/clock.h"
#include "play/onerow.h"
#include "play/search/root.h"
#include "rules/movegen.h"
#include "rules/setup.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *description;
    int depth, noise;
    uint64_t nodes;
    bool uses_quiescence, uses_solver;
} Level;

static const Level LEVELS[TOP_LEVEL + 1] = {
    [1] = {N_("one ply, blind to the reply"), .depth = 1, .noise = 400},
    [2] = {N_("one ply, with exchanges played out"), .depth = 1, .noise = 300,
           .uses_quiescence = true},
    [3] = {N_("three plies, with exchanges played out"), .depth = 3, .noise = 80,
           .uses_quiescence = true},
    [4] = {N_("a few thousand positions, and the mate solver"), .depth = MAX_DEPTH, .noise = 40,
           .nodes = 5000, .uses_quiescence = true, .uses_solver = true},
    [5] = {N_("full strength, for as long as it is given"), .depth = MAX_DEPTH,
           .uses_quiescence = true, .uses_solver = true},
};

struct Player {
    GameSearch search;
    const Rules *rules; // with `level`, what the search's tables are for
    int level;
    Solver *solver;
    bool has_room_to_solve;
    OnerowTable *onerow;
    Random random;
};

const char *level_description(int level) {
    return _(LEVELS[level].description);
}

Player *player_new(size_t memory) {
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->has_room_to_solve = memory >= ONEROW_MEMORY;
    player->solver = solver_new(memory / 4, 1);
    if (player->solver && play_tt_init(&player->search.tt, memory - memory / 4))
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
    play_tt_free(&player->search.tt);
    free(player);
}

void player_restart(Player *player, uint64_t seed) {
    player->random = (Random){seed};
    player->rules = NULL;
}

// A low level must not profit from what a higher one has found.
static void adopt_tables(Player *player, const Rules *rules, int level) {
    GameSearch *search = &player->search;
    if (player->rules == rules && player->level == level)
        return;
    player->rules = rules;
    player->level = level;
    evaluator_init(&search->evaluator, rules);
    play_tt_clear(&search->tt);
    memset(&search->quiet_history, 0, sizeof search->quiet_history);
    for (int ply = 0; ply <= MAX_SEARCH_PLY; ply++)
        search->stack[ply].hints = (MoveHints){0};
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
static double clock_optimum(const Clock *clock) {
    enum { MOVES_AHEAD = 30 };
    return clock_spare(clock) / MOVES_AHEAD + 0.9 * clock->increment + 2 * clock->byoyomi;
}

static double seconds_allowed(const PlayLimits *limits) {
    const Clock *clock = &limits->clock;
    if (!clock->running)
        return limits->seconds;
    const double spare = clock_spare(clock);
    const double maximum =
        clock->byoyomi + clock->increment + MIN(spare / 4, spare / 10 + 2 * clock->increment);
    return sooner(limits->seconds, MAX(MIN(maximum, clock_limit(clock)), 1e-3));
}

static Choice choose_by_search(Player *player, const GameHistory *history, const PlayLimits *limits,
                               double began) {
    enum { OPENING_PLIES = 8, OPENING_NOISE = 16 };
    const Level *level = &LEVELS[limits->level];
    const double seconds = seconds_allowed(limits);
    GameSearch *search = &player->search;
    adopt_tables(player, history->pos.rules, limits->level);
    search_set_root(search, history);
    search->uses_quiescence = level->uses_quiescence;
    search->max_nodes = (uint64_t)sooner((double)level->nodes, (double)limits->nodes);
    search->deadline = seconds > 0 ? began + seconds : 0;
    search->stop = limits->stop;
    solver_begin(player->solver, &(Limits){.seconds = seconds, .stop = limits->stop});
    const Plan plan = {
        .limits = limits,
        .depth = (int)sooner(level->depth, limits->depth),
        .noise = MAX(level->noise, history->count <= OPENING_PLIES ? OPENING_NOISE : 0),
        .solver = level->uses_solver ? player->solver : NULL,
        .began = began,
        .optimum_seconds = limits->clock.running ? clock_optimum(&limits->clock) : 0,
        .random = &player->random,
    };
    return root_choose(search, history, &plan);
}

// Solving takes a moment that a short clock does not have.
static bool choose_perfectly(Player *player, const Position *pos, const PlayLimits *limits,
                             Choice *choice) {
    enum { SECONDS_TO_SPARE = 10 };
    if (!limits->clock.running || clock_limit(&limits->clock) > SECONDS_TO_SPARE)
        player_prepare(player, pos);
    if (!onerow_probe(player->onerow, pos, &choice->score))
        return false;
    choice->exact = true;
    const int plies = choice->score == 0 ? 1 : MIN(score_plies(choice->score), MAX_SEARCH_PLY);
    for (Position now = *pos; choice->line_length < plies;) {
        const Move move = onerow_best_move(player->onerow, &now, &player->random);
        choice->line[choice->line_length++] = move;
        position_play(&now, move);
    }
    return true;
}

Choice player_choose(Player *player, const GameHistory *history, const PlayLimits *limits) {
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
    if (limits->level < TOP_LEVEL || !choose_perfectly(player, pos, limits, &choice))
        return choose_by_search(player, history, limits, began);
    choice.seconds = clock_seconds() - began;
    if (limits->on_progress)
        limits->on_progress(&choice, limits->context);
    return choice;
}
