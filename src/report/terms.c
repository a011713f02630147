#include "report/terms.h"

#include "format/text/json.h"
#include "rules/sfen.h"
#include <stdio.h>

static const struct {
    const char *name, *text;
} LIMITS[] = {
    [STOP_NONE] = {"", N_("the search was left open")},
    [STOP_TIME] = {"time", N_("the time limit was reached")},
    [STOP_NODES] = {"nodes", N_("the node limit was reached")},
    [STOP_REQUESTED] = {"signal", N_("the search was interrupted")},
    [STOP_MEMORY] = {"memory", N_("memory ran out")},
    [STOP_DEPTH] = {"depth", N_("the depth limit was reached")},
};

const char *limit_name(StopReason limit) {
    return LIMITS[limit].name;
}

const char *limit_text(StopReason limit) {
    return _(LIMITS[limit].text);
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

Quantity quantity_of_seconds(double seconds) {
    Quantity result;
    const int whole = (int)MIN(seconds, 1e9);
    if (whole < 60)
        snprintf(result.text, sizeof result.text, _("%.*f s"), whole < 1 ? 3 : 1, seconds);
    else if (whole < 3600)
        snprintf(result.text, sizeof result.text, _("%d min %02d s"), whole / 60, whole % 60);
    else
        snprintf(result.text, sizeof result.text, _("%d h %02d min"), whole / 3600,
                 whole / 60 % 60);
    return result;
}

Quantity quantity_of_count(double count) {
    static const char *const UNITS[] = {"", "k", "M", "G", "T"};
    int unit = 0;
    for (; count >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++)
        count /= 1000;
    Quantity result;
    snprintf(result.text, sizeof result.text, "%.3g%s", count, UNITS[unit]);
    return result;
}
