#include "cli/repl/commands/game.h"

#include "cli/interrupt.h"
#include "cli/progress_line.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/view.h"
#include "play/result.h"
#include "report/position/thinking.h"
#include "rules/legality.h"

#include <stdio.h>
#include <stdlib.h>

// Two computers whose kings have both entered could go on for hours.
enum { PLIES_BEFORE_PAUSE = 512 };

typedef struct {
    GameSettings terms;
    GameHistory history;
    GameOutcome outcome; // at the board
} GameState;

static const Mode GAME;

static GameState *state_of(const Session *session) {
    return session->mode == &GAME ? session->mode_state : NULL;
}

const GameSettings *game_terms(const Session *session) {
    return state_of(session) ? &state_of(session)->terms : NULL;
}

static bool review(Session *session) {
    GameState *game = state_of(session);
    const Document *document = &session->document;
    if (!game_history_of_record(&game->history, &document->record, document->cursor.node))
        return error_out_of_memory(&session->context.error);
    game->outcome = record_outcome(&document->record, document->cursor.node, &game->history);
    return true;
}

static bool check_going_on(Session *session) {
    const GameState *game = state_of(session);
    if (!game)
        return error_set(&session->context.error, "no game is on; `play` begins one");
    return review(session) && (game->outcome.cause == GAME_GOES_ON ||
                               ERROR_SET_TERMS(&session->context.error,
                                               "the game is over: %s; `undo` takes it up again",
                                               outcome_text(game->outcome).text));
}

// What is played becomes the main line, so that a saved game replays as it went.
static void make_main_line(Record *record, NodeId node) {
    for (; node != ROOT_NODE; node = record->nodes[node].parent)
        record_move_first(record, node);
}

static bool record_result(Session *session, GameOutcome outcome) {
    Record *record = &session->document.record;
    if (!session_begin_change(session, CHANGE_RECORD))
        return false;
    const NodeId node = record_add_ending(record, session->document.cursor.node,
                                          outcome_ending(outcome, session->pos.turn));
    if (node == NO_NODE)
        return error_out_of_memory(&session->context.error);
    make_main_line(record, node);
    state_of(session)->outcome = outcome;
    return true;
}

static bool play_move(Session *session, Move move) {
    Record *record = &session->document.record;
    const NodeId next = session_node(session)->child;
    if (!session_play(session, move))
        return false;
    if (next != NO_NODE && record->nodes[next].move == NO_MOVE)
        record_remove(record, next); // such as 中断, which no longer holds
    make_main_line(record, session->document.cursor.node);
    if (!review(session))
        return false;
    const GameOutcome outcome = state_of(session)->outcome;
    return outcome.cause == GAME_GOES_ON || record_result(session, outcome);
}

static void show_thinking(const Choice *choice, void *unused) {
    (void)unused;
    char text[64];
    snprintf(text, sizeof text, _("thinking: depth %d"), choice->depth);
    if (choice->seconds > 0.2)
        progress_line_show(text);
}

static bool think(Session *session, PlayLimits limits, Choice *choice) {
    Context *context = &session->context;
    const GameState *game = state_of(session);
    const bool is_new = context->player == NULL;
    if (!context_flush(context) || !context_player(context))
        return false;
    if (is_new)
        player_restart(context->player, game->terms.seed);
    limits.on_progress = show_thinking;
    *choice = player_choose(context->player, &game->history, &limits);
    progress_line_erase();
    return true;
}

static PlayLimits limits_at(const Context *context, const GameSettings *terms, int level) {
    return thinking_limits(context, level, terms->seconds, terms->nodes);
}

static bool move_computer(Session *session) {
    const GameSettings *terms = game_terms(session);
    const Color turn = session->pos.turn;
    Choice choice;
    if (!think(session, limits_at(&session->context, terms, terms->level), &choice))
        return false;
    if (choice.action == ACTION_DECLARE)
        return record_result(session, outcome_win(BY_DECLARATION, turn));
    buffer_printf(&session->context.out, _("The computer plays %s.\n"),
                  view_move(session, choice.line[0]).text);
    return play_move(session, choice.line[0]);
}

// The board, and what the player needs to know of it.
static Status show_turn(Session *session) {
    const GameState *game = state_of(session);
    const Position *pos = &session->pos;
    Buffer *out = &session->context.out;
    view_change(session);
    if (game->outcome.cause != GAME_GOES_ON)
        buffer_printf(out, _("The game is over: %s.\n"), outcome_text(game->outcome).text);
    else if (game->terms.computer[pos->turn])
        buffer_add(out, _("The game is paused; `play` goes on.\n"));
    else if (position_may_declare(pos, NULL))
        buffer_add(out, _("You may `declare` a win (入玉宣言).\n"));
    else if (move_is_legal(pos, MOVE_PASS))
        buffer_add(out, _("You have no move at all: type `pass`.\n"));
    return game->outcome.cause == GAME_GOES_ON ? STATUS_OK : STATUS_NEGATIVE;
}

static Status advance(Session *session) {
    const GameState *game = state_of(session);
    for (int plies = 0; game->outcome.cause == GAME_GOES_ON && plies < PLIES_BEFORE_PAUSE &&
                        game->terms.computer[session->pos.turn] && !interrupt_requested();
         plies++) {
        if (plies > 0)
            view_change(session);
        if (!move_computer(session))
            return STATUS_ERROR;
    }
    return show_turn(session);
}

static Status on_move(Session *session, Move move) {
    return check_going_on(session) && play_move(session, move) ? advance(session) : STATUS_ERROR;
}

static Status on_enter(Session *session) {
    return review(session) ? advance(session) : STATUS_ERROR;
}

static Status on_hint(Session *session) {
    Buffer *out = &session->context.out;
    Choice choice;
    if (!check_going_on(session) ||
        !think(session, limits_at(&session->context, game_terms(session), TOP_LEVEL), &choice))
        return STATUS_ERROR;
    buffer_printf(out, _("Hint: %s; "),
                  choice.action == ACTION_MOVE ? view_move(session, choice.line[0]).text
                                               : "`declare`");
    thinking_add_value(&choice, session->pos.turn, out);
    buffer_add(out, _(".\n"));
    return STATUS_OK;
}

static void on_end(Session *session) {
    game_history_free(&state_of(session)->history);
    free(session->mode_state);
}

static const Mode GAME = {"play", .on_move = on_move, .on_hint = on_hint, .on_enter = on_enter,
                          .on_end = on_end};

Status game_begin(Session *session, const GameSettings *terms) {
    GameState *game = calloc(1, sizeof *game);
    if (!game)
        return status_of(error_out_of_memory(&session->context.error));
    game->terms = *terms;
    session_enter_mode(session, &GAME, game);
    if (session->context.player)
        player_restart(session->context.player, terms->seed);
    return on_enter(session);
}

static Status end_by(Session *session, Cause cause, Color winner) {
    return record_result(session, outcome_win(cause, winner)) ? show_turn(session) : STATUS_ERROR;
}

Status resign_run(Context *context) {
    Session *session = context->session;
    if (!check_going_on(session))
        return STATUS_ERROR;
    return end_by(session, BY_RESIGNATION, opponent(session->pos.turn));
}

Status declare_run(Context *context) {
    Session *session = context->session;
    if (!check_going_on(session))
        return STATUS_ERROR;
    if (!position_may_declare(&session->pos, &context->error))
        return status_of(error_prefix(&context->error, session->pos.turn == SENTE
                                                           ? N_("sente cannot declare")
                                                           : N_("gote cannot declare")));
    return end_by(session, BY_DECLARATION, session->pos.turn);
}
