// Words and JSON that every kind of result shares.
#pragma once

#include "base/buffer.h"
#include "search/solver.h"

// "the time limit was reached", for a limit other than STOP_NONE.
const char *limit_text(StopReason limit);

// As in JSON: "time".
const char *limit_name(StopReason limit);

// As in JSON: "nomate".
const char *verdict_name(Verdict verdict);

// An array of USI moves.
void row_add_moves(Buffer *out, const char *key, const Rules *rules, const Move *moves, int count);
