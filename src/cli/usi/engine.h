// The USI engine's state, and the commands that may take time. One thread at a time runs them.
#pragma once

#include "cli/context.h"

typedef struct {
    Context context; // holds the solver; its `options` are those below, and `out` is scratch
    Options options; // as `setoption` has left them
    Record record;   // the last `position`, with its moves
    bool has_position;
    Error position_error; // why not
    atomic_bool stop;     // for the `go` in hand
    atomic_bool is_deaf;  // the input has ended, so no `stop` can come
    bool in_game;         // the player has been restarted for this game
} Engine;

void engine_init(Engine *engine, const Context *context);
void engine_free(Engine *engine);

// Any command but `stop` and `quit`. `arguments` is the rest of the line, and may be changed.
void engine_execute(Engine *engine, const char *command, char *arguments);

// The next word, now terminated; "" at the end.
char *usi_take_word(char **text);

// Writes whole lines at once. Safe on any thread.
void usi_send(const char *text);

// Sends and empties the context's `out`.
void engine_flush(Engine *engine);

// Sends "info string error: MESSAGE".
void engine_complain(Engine *engine, const Error *error);

// Options (settings.c).
void engine_describe_options(const Engine *engine, Buffer *out);
void engine_set_option(Engine *engine, char *arguments);

// `go mate`: `arguments` follow "mate" (mate.c).
void engine_go_mate(Engine *engine, char *arguments);

// Any other `go`, and the set-up for it that is better done off the clock (go.c).
void engine_go_play(Engine *engine, char *arguments);
void engine_get_ready_to_play(Engine *engine);
