#include "report/terms.h"

#include "format/json.h"
#include "rules/sfen.h"

static const struct {
    const char *name, *text;
} LIMITS[] = {
    [STOP_NONE] = {"", "the search was left open"},
    [STOP_TIME] = {"time", "the time limit was reached"},
    [STOP_NODES] = {"nodes", "the node limit was reached"},
    [STOP_REQUESTED] = {"signal", "the search was interrupted"},
    [STOP_MEMORY] = {"memory", "memory ran out"},
    [STOP_DEPTH] = {"depth", "the depth limit was reached"},
};

const char *limit_name(StopReason limit) {
    return LIMITS[limit].name;
}

const char *limit_text(StopReason limit) {
    return LIMITS[limit].text;
}

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {"unknown", "mate", "nomate"};
    return NAMES[verdict];
}

void row_add_moves(Buffer *out, const char *key, const Rules *rules, const Move *moves, int count) {
    json_open(out, key, '[');
    for (int i = 0; i < count; i++)
        json_add_string(out, NULL, usi_move(rules, moves[i]).text);
    json_close(out, ']');
}
