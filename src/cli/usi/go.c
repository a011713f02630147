// `go` for a move in a game.

#include "cli/thinking.h"
#include "cli/usi/engine.h"
#include "play/result.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    Engine *engine;
    const Rules *rules;
    bool waits_for_stop;
} Request;

static void send_progress(const Choice *choice, void *argument) {
    const Request *request = argument;
    Buffer *out = &request->engine->context.out;
    buffer_printf(out, "info depth %d time %.0f nodes %llu nps %.0f score ", choice->depth,
                  1000 * choice->seconds, (unsigned long long)choice->nodes,
                  (double)choice->nodes / MAX(choice->seconds, 1e-6));
    if (score_is_decided(choice->score))
        buffer_printf(out, "mate %s%d pv", choice->score < 0 ? "-" : "",
                      score_plies(choice->score));
    else
        buffer_printf(out, "cp %d pv", choice->score);
    for (int i = 0; i < choice->line_length; i++)
        buffer_printf(out, " %s", usi_move(request->rules, choice->line[i]).text);
    buffer_add_char(out, '\n');
    engine_flush(request->engine);
    if (request->waits_for_stop && request->engine->is_deaf)
        request->engine->stop = true;
}

static bool is_word(const char *word, const char *wanted) {
    return strcmp(word, wanted) == 0;
}

// Returns false if the word names no limit.
static bool set_limit(Orders *orders, Color turn, const char *word, double value) {
    const bool is_ours = word[0] == (turn == SENTE ? 'b' : 'w');
    const bool is_sided = word[0] == 'b' || word[0] == 'w';
    double unused = 0;
    double *time = NULL;
    if (is_sided && is_word(word + 1, "time"))
        time = is_ours ? &orders->clock.remaining : &unused;
    else if (is_sided && is_word(word + 1, "inc"))
        time = is_ours ? &orders->clock.increment : &unused;
    else if (is_word(word, "byoyomi"))
        time = &orders->clock.byoyomi;
    else if (is_word(word, "movetime"))
        orders->seconds = MAX(value, 1) / 1000;
    else if (is_word(word, "nodes"))
        orders->nodes = (uint64_t)MAX(value, 1);
    else if (is_word(word, "depth"))
        orders->depth = (int)MIN(MAX(value, 1), MAX_DEPTH);
    else
        return false;
    if (time)
        *time = MAX(value, 0) / 1000;
    orders->clock.running |= time != NULL;
    return true;
}

// A GUI may send words that mean nothing here, and a clock that has run below zero.
static void read_limits(char *arguments, Color turn, Orders *orders, Request *request) {
    bool is_limited = false;
    for (const char *word = usi_take_word(&arguments); *word; word = usi_take_word(&arguments)) {
        char *end = NULL;
        const long long value = strtoll(arguments, &end, 10);
        request->waits_for_stop |= is_word(word, "infinite") || is_word(word, "ponder");
        is_limited |= end != arguments && set_limit(orders, turn, word, (double)value);
    }
    if (!is_limited && !request->waits_for_stop && orders->level == TOP_LEVEL)
        orders->seconds = DEFAULT_THINKING_SECONDS;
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

static bool choose(Engine *engine, char *arguments, History *history, UsiText *answer) {
    const Record *record = &engine->record;
    if (!engine->has_position) {
        engine->context.error = engine->position_error;
        return false;
    }
    if (!history_of_record(history, record, record_main_node(record, PLY_END)))
        return error_out_of_memory(&engine->context.error);
    Player *player = player_for_game(engine);
    if (!player)
        return false;
    Request request = {engine, history->pos.rules, false};
    Orders orders = {.level = engine->options.level ? engine->options.level : TOP_LEVEL,
                     .stop = &engine->stop,
                     .on_progress = send_progress,
                     .context = &request};
    read_limits(arguments, history->pos.turn, &orders, &request);
    const Choice choice = player_choose(player, history, &orders);
    while (request.waits_for_stop && !engine->stop && !engine->is_deaf)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    if (choice.action == ACTION_MOVE)
        *answer = usi_move(request.rules, choice.line[0]);
    else if (choice.action == ACTION_DECLARE)
        *answer = (UsiText){"win"};
    return true;
}

void engine_go_play(Engine *engine, char *arguments) {
    History history = {0};
    UsiText answer = {"resign"};
    if (!choose(engine, arguments, &history, &answer))
        engine_complain(engine, &engine->context.error);
    history_free(&history);
    buffer_printf(&engine->context.out, "bestmove %s\n", answer.text);
    engine_flush(engine);
}
