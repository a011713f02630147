// `play`: setting up the board and the terms of a game.

#include "cli/repl/commands/game.h"
#include "cli/repl/commands/handlers.h"
#include "cli/repl/commands/load.h"
#include "cli/repl/repl.h"
#include "format/notation/handicap.h"
#include "report/position/thinking.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <stdio.h>

enum { DEFAULT_LEVEL = 3 };
enum { COMPUTER_BOTH = 2, COMPUTER_NONE }; // of --computer, after the two colours

// What the options do not say stays as it was in the last game.
static GameSettings terms_of(const Options *options, const GameSettings *last) {
    GameSettings terms = last ? *last : (GameSettings){.level = DEFAULT_LEVEL};
    terms.seed = options->typed[OPT_SEED] ? options->seed : thinking_seed(options);
    if (options->given[OPT_LEVEL])
        terms.level = options->level;
    if (options->given[OPT_TIME] || options->given[OPT_NODES]) {
        terms.seconds = options->seconds;
        terms.nodes = options->nodes;
    }
    for (Color color = SENTE; color <= GOTE && options->given[OPT_COMPUTER]; color++)
        terms.computer[color] =
            options->computer == (int)color || options->computer == COMPUTER_BOTH;
    return terms;
}

static bool open_start(Session *session, const Game *game) {
    Context *context = &session->context;
    const Options *options = context->options;
    const Rules *rules =
        game ? rules_with(game->id, options->read.settings, &context->error) : session->pos.rules;
    if (!rules)
        return false;
    Position start = position_start(rules);
    if ((options->handicap && !handicap_start(rules, options->handicap, &start, &context->error)) ||
        !session_replace_position(session, &start))
        return false;
    if (rules->game.rules_assumed)
        context_note(context, NULL,
                     "the author's layouts for %s are not known, so this one is a stand-in; "
                     "`play FILE` starts from any diagram",
                     rules->game.japanese_name);
    return true;
}

static bool is_a_problem(const Record *record) {
    return record->stated_plies != STATED_NOTHING || record->start.king[SENTE] == NO_SQUARE ||
           record->start.king[GOTE] == NO_SQUARE;
}

// A game goes on from its last move, and a problem from its diagram.
static bool open_file(Session *session) {
    const Options *options = session->context.options;
    Document *document = &session->document;
    if (options->handicap)
        return error_set(&session->context.error, "--handicap is for a new game, not for a file");
    if (!load_files(session, options->arguments))
        return false;
    if (!options->given[OPT_PLY] && !is_a_problem(&document->record))
        document_go(document, record_main_node(&document->record, PLY_END));
    return session_refresh(session) &&
           position_check_turn(&session->pos, options, &session->context.error);
}

static void name_computer(Record *record, const GameSettings *terms) {
    char name[64];
    snprintf(name, sizeof name, _("tsume level %d"), terms->level);
    for (Color color = SENTE; color <= GOTE; color++)
        if (terms->computer[color])
            record_set_header(record, color == SENTE ? HEADER_SENTE : HEADER_GOTE, name);
}

static void announce(const Session *session, const GameSettings *terms, Buffer *out) {
    const bool *computer = terms->computer;
    if (!computer[SENTE] && !computer[GOTE])
        buffer_add(out, _("You play both sides.\n"));
    else
        buffer_printf(out, _("The computer plays %s at level %d (%s).\n"),
                      computer[SENTE] && computer[GOTE] ? _("both sides")
                                                        : side_term(computer[SENTE] ? SENTE : GOTE),
                      terms->level, level_description(terms->level));
    if (session->interactive && !(computer[SENTE] && computer[GOTE]))
        buffer_add(out, _("Type your moves; there are also `hint`, `eval`, `undo`, `resign`, "
                          "`save FILE` and `stop`.\n"));
}

static bool check_options(const Options *options, const Game *game, bool is_file, Error *error) {
    if (options->argument_count + options->sfen_count > 1)
        return error_set(error, "play takes one game, file or --sfen");
    if (game && options->typed[OPT_GAME] && options->read.game != game)
        return error_set(error, "--game names another game than %s", game->name);
    if (options->typed[OPT_COMPUTER] && options->computer == COMPUTER_NONE &&
        options->typed[OPT_LEVEL])
        return error_set(error, "--level cannot go with --computer none");
    return is_file || options_refuse(options, OPTIONS(OPT_PLY, OPT_TURN, OPT_REST, OPT_ENCODING),
                                     N_("needs a FILE to act on"), error);
}

static Status begin(Context *context, bool is_from_shell) {
    Session *session = context->session;
    const Options *options = context->options;
    const Game *game = options->argument_count ? game_named(options->arguments[0]) : NULL;
    const bool is_file = !game && options->argument_count + options->sfen_count > 0;
    if (!check_options(options, game, is_file, &context->error))
        return STATUS_ERROR;
    const bool is_new = !is_file && (game || options->handicap || is_from_shell);
    const bool keeps_sides = options->given[OPT_COMPUTER] || (game_terms(session) && !is_file);
    GameSettings terms = terms_of(options, game_terms(session));
    if ((is_file && !open_file(session)) || (is_new && !open_start(session, game)) ||
        !session_check_legal(session))
        return STATUS_ERROR;
    if (!keeps_sides) {
        const Color human = is_new ? SENTE : session->pos.turn;
        terms.computer[human] = false;
        terms.computer[opponent(human)] = true;
    }
    if (is_new)
        name_computer(&session->document.record, &terms);
    announce(session, &terms, &context->out);
    return game_begin(session, &terms);
}

static Status begin_from_shell(Context *context) {
    return begin(context, true);
}

Status play_run(Context *context) {
    return context->session ? begin(context, false) : repl_run_with(context, begin_from_shell);
}
