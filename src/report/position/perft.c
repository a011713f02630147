#include "format/text/json.h"
#include "format/text/text.h"
#include "report/operation.h"
#include "report/request/option_values.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

enum { MAX_DEPTH = 64, UNWATCHED_DEPTH = 3 };

static bool read_depth(Context *context, uint64_t *depth) {
    return number_parse("DEPTH", context->options->arguments[0], 0, MAX_DEPTH, depth,
                        &context->error);
}

static Status perft_begin(Context *context) {
    if (context->options->argument_count == 0)
        return context_fail(context, "perft needs DEPTH");
    uint64_t depth = 0;
    return status_of(read_depth(context, &depth));
}

// The count means nothing after an interruption.
static uint64_t count_watchfully(const Context *context, const Position *pos, int depth,
                                 Buffer *division) {
    if (depth == 0 || (depth <= UNWATCHED_DEPTH && !division))
        return perft(pos, depth);
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    uint64_t total = 0;
    for (int i = 0; i < count && !context_is_stopped(context); i++) {
        const Position after = position_after(pos, moves[i]);
        const uint64_t nodes = count_watchfully(context, &after, depth - 1, NULL);
        total += nodes;
        if (division && context->options->json)
            json_add_integer(division, usi_move(pos->rules, moves[i]).text, (int64_t)nodes);
        else if (division)
            buffer_printf(division, "%s %llu\n", usi_move(pos->rules, moves[i]).text,
                          (unsigned long long)nodes);
    }
    return total;
}

static Status perft_each(Context *context, const Problem *problem) {
    const Options *options = context->options;
    Buffer *out = &context->out;
    uint64_t depth = 0;
    read_depth(context, &depth);
    if (options->json)
        row_open(problem, out);
    if (options->json && options->divide)
        json_open(out, "divide", '{');
    const uint64_t nodes =
        count_watchfully(context, &problem->pos, (int)depth, options->divide ? out : NULL);
    if (context_is_stopped(context)) {
        buffer_clear(out);
        return STATUS_UNKNOWN;
    }
    if (!options->json) {
        context_note_game(context, problem);
        text_add_number(out, nodes, 0, ' ');
        buffer_add_char(out, '\n');
        return STATUS_OK;
    }
    if (options->divide)
        json_close(out, '}');
    json_add_integer(out, "depth", (int64_t)depth);
    json_add_integer(out, "nodes", (int64_t)nodes);
    return row_close(problem, STATUS_OK, out);
}

const Operation PERFT_OPERATION = {
    "perft",
    OPTIONS(OPT_DIVIDE, OPT_JSON, BATCH_OPTIONS, INPUT_OPTIONS),
    .begin = perft_begin,
    .each = perft_each,
    .leading_arguments = 1,
    .one_json_row = true,
};
