#include "report/position/thinking.h"

#include "base/clock.h"
#include "base/random.h"

#include <stdlib.h>

PlayLimits thinking_limits(const Context *context, int level, double seconds, uint64_t nodes) {
    const bool is_limited = level < TOP_LEVEL || seconds > 0 || nodes > 0;
    return (PlayLimits){.level = level,
                        .nodes = nodes,
                        .seconds = is_limited ? seconds : DEFAULT_THINKING_SECONDS,
                        .stop = context->stop};
}

uint64_t thinking_seed(const Options *options) {
    return options->seed ? options->seed : mix64((uint64_t)(clock_seconds() * 1e9));
}

void thinking_add_value(const Choice *choice, Color turn, Buffer *out) {
    const int score = abs(choice->score);
    const char *leader = side_term(choice->score > 0 ? turn : opponent(turn));
    const int plies = score_plies(score);
    if (score_is_decided(score))
        buffer_printf(out,
                      choice->exact ? n_("%s wins in %s ply", "%s wins in %s plies", plies)
                                    : n_("%s wins within %s ply", "%s wins within %s plies", plies),
                      leader, numeral(plies).text);
    else if (score > SCORE_MOST)
        buffer_printf(out, _("%s should win by the rule of repetition"), leader);
    else if (choice->exact)
        buffer_add(out, _("a draw with best play"));
    else if (score < 5)
        buffer_add(out, _("about even"));
    else
        buffer_printf(out, _("%s is ahead by %d"), leader, score);
}
