#include "cli/usi/commands.h"

#include "cli/usi/go.h"
#include "cli/usi/mate.h"
#include "cli/usi/settings.h"
#include "format/text/text.h"

static void introduce(Engine *engine) {
    Buffer *out = &engine->context.out;
    buffer_add(out, "id name tsume " PACKAGE_VERSION "\nid author the tsume project\n");
    engine_describe_options(engine, out);
    buffer_add(out, "usiok\n");
    engine_flush(engine);
}

// Set-up is done now, so that it is not on the clock.
static void get_ready(Engine *engine) {
    const Game *game = engine->options.read.game;
    rules_of(game ? game->id : GAME_SHOGI);
    if (!engine->context.player && !context_solver(&engine->context))
        engine_complain(engine, &engine->context.error);
    engine_get_ready_to_play(engine);
    usi_send("readyok\n");
}

static void set_position(Engine *engine, const char *text) {
    Record *record = &engine->record;
    Error *error = &engine->position_error;
    text = text_skip_blanks(text);
    if (text_starts(text, "sfen") || text_starts(text, "startpos"))
        engine->has_position = record_parse(record, text, &engine->options.read, error);
    else
        engine->has_position = error_set(error, "position takes sfen or startpos");
    // A file's reader keeps the moves before an illegal one, but that is not the position meant.
    if (engine->has_position && record->notes[NOTE_ILLEGAL_MOVE])
        engine->has_position =
            error_set(error, "%s", record_text(record, record->notes[NOTE_ILLEGAL_MOVE]));
    if (!engine->has_position)
        engine_complain(engine, error);
}

static void go(Engine *engine, char *arguments) {
    if (!text_starts(text_skip_blanks(arguments), "mate")) {
        engine_go_play(engine, arguments);
        return;
    }
    usi_take_word(&arguments);
    engine_go_mate(engine, arguments);
}

void engine_execute(Engine *engine, const char *command, char *arguments) {
    if (strcmp(command, "position") == 0) {
        set_position(engine, arguments);
    } else if (strcmp(command, "go") == 0) {
        go(engine, arguments);
    } else if (strcmp(command, "isready") == 0) {
        get_ready(engine);
    } else if (strcmp(command, "setoption") == 0) {
        engine_set_option(engine, arguments);
    } else if (strcmp(command, "usi") == 0) {
        introduce(engine);
    } else if (strcmp(command, "usinewgame") == 0) {
        engine->in_game = false;
    } else if (*command) {
        Error error;
        error_set(&error, "unknown command %s", text_excerpt(command, strlen(command)).text);
        engine_complain(engine, &error);
    }
}
