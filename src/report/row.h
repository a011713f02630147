// What every row of --json has.
#pragma once

#include "report/request/problem.h"

// Rows of --json are stored by users. This changes when a field changes its meaning or goes.
enum { ROW_VERSION = 1 };

// A problem's row of --json: opens it with `id`, `game` and `sfen`, and closes it with `rules`,
// `command`, `file`, `status`, `version` and a line end. Returns `status`.
void row_open(const Problem *problem, Buffer *out);
Status row_close(const Problem *problem, Status status, Buffer *out);

typedef enum { MOVES_IN_TURN, MOVES_TO_CHOOSE } MoveOrder;

// If --notation was typed, the field `notated`: the row's moves from `pos` again, in that notation.
void row_add_notated(Buffer *out, const Options *options, const Position *pos, const Move *moves,
                     int count, MoveOrder list);

// The whole row of a problem that could not be read or answered.
// The message is in English, except for the site, which shows it.
void row_add_error(const Problem *problem, const Error *error, bool is_for_site, Buffer *out);

// Closes a row that is about no problem.
void row_close_plain(Buffer *out);

// The field `stated`, if the file states a length or a no-mate for this position.
void row_add_stated(const Problem *problem, Buffer *out);
