// The USI engine's state, and its way of reading words and sending lines.
#pragma once

#include "report/request/context.h"

// What the listening thread tells the `go` in hand.
typedef struct {
    atomic_bool stop;
    atomic_bool stop_pondering; // set by `stop` too
    atomic_bool is_hit;         // `ponderhit` has come, and `hit_limits` may be read
    char hit_limits[256];       // its arguments: some GUIs send the clocks only then
    atomic_bool is_deaf;        // the input has ended, so no signal can come
} Signals;

typedef struct {
    Context context; // holds the solver; its `options` are those below, and `out` is scratch
    Options options; // as `setoption` has left them
    Record record;   // the last `position`, with its moves
    bool has_position;
    Error position_error; // why not
    Signals signals;
    bool in_game; // the player has been restarted for this game
} Engine;

void engine_init(Engine *engine, const Context *context);
void engine_free(Engine *engine);

// The next word, now terminated; "" at the end.
char *usi_take_word(char **text);

// Writes whole lines at once. Safe on any thread.
void usi_send(const char *text);

// Sends and empties the context's `out`.
void engine_flush(Engine *engine);

// Sends "info string error: MESSAGE".
void engine_complain(Engine *engine, const Error *error);
