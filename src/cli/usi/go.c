#include "cli/usi/go.h"

#include "play/result.h"
#include "report/position/thinking.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    Engine *engine;
    const Rules *rules;
    bool is_infinite, ponders, is_limited;
    atomic_bool *awaited; // the signal that the search must wait for; NULL if it ends by itself
    Choice pondered;      // what was found before `ponderhit`
} Request;

// After `ponderhit` the search climbs again, through its table, to the depth that it had reached.
static bool supersedes(const Choice *choice, const Choice *pondered) {
    return choice->depth >= pondered->depth || score_is_decided(choice->score);
}

static void send_info(const Request *request, const Choice *choice) {
    const uint64_t nodes = request->pondered.nodes + choice->nodes;
    const double seconds = request->pondered.seconds + choice->seconds;
    Buffer *out = &request->engine->context.out;
    buffer_printf(out, "info depth %d time %.0f nodes %llu nps %.0f score ", choice->depth,
                  1000 * seconds, (unsigned long long)nodes, (double)nodes / MAX(seconds, 1e-6));
    if (score_is_decided(choice->score))
        buffer_printf(out, "mate %s%d pv", choice->score < 0 ? "-" : "",
                      score_plies(choice->score));
    else
        buffer_printf(out, "cp %d pv", choice->score);
    for (int i = 0; i < choice->line_length; i++)
        buffer_printf(out, " %s", usi_move(request->rules, choice->line[i]).text);
    buffer_add_char(out, '\n');
    engine_flush(request->engine);
}

static void on_progress(const Choice *choice, void *argument) {
    const Request *request = argument;
    if (supersedes(choice, &request->pondered))
        send_info(request, choice);
    if (request->awaited && request->engine->signals.is_deaf)
        *request->awaited = true;
}

static bool is_word(const char *word, const char *wanted) {
    return strcmp(word, wanted) == 0;
}

// Returns false if the word names no limit.
static bool set_limit(PlayLimits *limits, Color turn, const char *word, double value) {
    const bool is_ours = word[0] == (turn == SENTE ? 'b' : 'w');
    const bool is_sided = word[0] == 'b' || word[0] == 'w';
    double unused = 0;
    double *time = NULL;
    if (is_sided && is_word(word + 1, "time"))
        time = is_ours ? &limits->clock.remaining : &unused;
    else if (is_sided && is_word(word + 1, "inc"))
        time = is_ours ? &limits->clock.increment : &unused;
    else if (is_word(word, "byoyomi"))
        time = &limits->clock.byoyomi;
    else if (is_word(word, "movetime"))
        limits->seconds = MAX(value, 1) / 1000;
    else if (is_word(word, "nodes"))
        limits->nodes = (uint64_t)MAX(value, 1);
    else if (is_word(word, "depth"))
        limits->depth = (int)MIN(MAX(value, 1), MAX_DEPTH);
    else
        return false;
    if (time)
        *time = MAX(value, 0) / 1000;
    limits->clock.running |= time != NULL;
    return true;
}

// A GUI may send words that mean nothing here, and a clock that has run below zero.
static void read_limits(char *arguments, Color turn, PlayLimits *limits, Request *request) {
    for (const char *word = usi_take_word(&arguments); *word; word = usi_take_word(&arguments)) {
        char *end = NULL;
        const long long value = strtoll(arguments, &end, 10);
        request->is_infinite |= is_word(word, "infinite");
        request->ponders |= is_word(word, "ponder");
        request->is_limited |= end != arguments && set_limit(limits, turn, word, (double)value);
    }
}

static void await_signal(const Request *request) {
    while (request->awaited && !*request->awaited && !request->engine->signals.is_deaf)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

// Searches on the opponent's time. Returns whether the search is to go on, now on our own.
static bool ponder(Player *player, const GameHistory *history, PlayLimits limits,
                   Request *request) {
    Signals *signals = &request->engine->signals;
    limits.clock = (Clock){0};
    limits.seconds = 0;
    limits.stop = request->awaited = &signals->stop_pondering;
    request->pondered = player_choose(player, history, &limits);
    const bool is_finished = !signals->stop_pondering;
    await_signal(request);
    return !is_finished && signals->is_hit && !signals->stop;
}

static Choice think(Player *player, const GameHistory *history, PlayLimits *limits,
                    Request *request) {
    Signals *signals = &request->engine->signals;
    if (request->ponders) {
        if (!ponder(player, history, *limits, request))
            return request->pondered;
        read_limits(signals->hit_limits, history->pos.turn, limits, request);
    }
    if (!request->is_limited && !request->is_infinite && limits->level == TOP_LEVEL)
        limits->seconds = DEFAULT_THINKING_SECONDS;
    request->awaited = request->is_infinite ? &signals->stop : NULL;
    const Choice choice = player_choose(player, history, limits);
    await_signal(request);
    return supersedes(&choice, &request->pondered) ? choice : request->pondered;
}

static Player *player_for_game(Engine *engine) {
    Player *player = context_player(&engine->context);
    if (player && !engine->in_game)
        player_restart(player, thinking_seed(&engine->options));
    engine->in_game = player != NULL;
    return player;
}

void engine_get_ready_to_play(Engine *engine) {
    if (engine->options.read.game != game_of(GAME_ONEROW) || !context_player(&engine->context))
        return;
    const Position start = position_start(rules_of(GAME_ONEROW));
    player_prepare(engine->context.player, &start);
}

static bool choose(Engine *engine, char *arguments, GameHistory *history, UsiText *answer) {
    const Record *record = &engine->record;
    if (!engine->has_position) {
        engine->context.error = engine->position_error;
        return false;
    }
    if (!game_history_of_record(history, record, record_main_node(record, PLY_END)))
        return error_out_of_memory(&engine->context.error);
    Player *player = player_for_game(engine);
    if (!player)
        return false;
    Request request = {engine, history->pos.rules};
    PlayLimits limits = {.level = engine->options.level ? engine->options.level : TOP_LEVEL,
                         .stop = &engine->signals.stop,
                         .on_progress = on_progress,
                         .context = &request};
    read_limits(arguments, history->pos.turn, &limits, &request);
    const Choice choice = think(player, history, &limits, &request);
    if (choice.action == ACTION_MOVE)
        *answer = usi_move(request.rules, choice.line[0]);
    else if (choice.action == ACTION_DECLARE)
        *answer = (UsiText){"win"};
    return true;
}

void engine_go_play(Engine *engine, char *arguments) {
    GameHistory history = {0};
    UsiText answer = {"resign"};
    if (!choose(engine, arguments, &history, &answer))
        engine_complain(engine, &engine->context.error);
    game_history_free(&history);
    buffer_printf(&engine->context.out, "bestmove %s\n", answer.text);
    engine_flush(engine);
}
