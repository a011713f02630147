// Words and JSON that every kind of result shares.
#pragma once

#include "base/buffer.h"
#include "rules/setup.h"
#include "search/solver.h"

// "the time limit was reached", for a limit other than STOP_NONE.
const char *limit_text(StopReason limit);

// As in JSON: "time".
const char *limit_name(StopReason limit);

// As in JSON: "nomate".
const char *verdict_name(Verdict verdict);

// An array of USI moves.
void row_add_moves(Buffer *out, const char *key, const Rules *rules, const Move *moves, int count);

// As in JSON; side_term() is for messages.
static inline const char *side_name(Color color) {
    return color == SENTE ? "sente" : "gote";
}

// Returned by value: "0.042 s", "12.3 s", "4 min 05 s", "2 h 10 min"; "950", "12.3k", "4.56M".
typedef struct {
    char text[32];
} Quantity;
Quantity quantity_of_seconds(double seconds);
Quantity quantity_of_count(double count);
