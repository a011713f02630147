#include "cli/commands/handlers.h"
#include "cli/interrupt.h"
#include "format/json.h"
#include "format/text.h"
#include "rules/movegen.h"
#include "rules/sfen.h"

enum { MAX_DEPTH = 64, UNWATCHED_DEPTH = 3 };

static bool read_depth(Context *context, uint64_t *depth) {
    return number_parse("DEPTH", context->options->arguments[0], 0, MAX_DEPTH, depth,
                        &context->error);
}

static Status perft_begin(Context *context) {
    uint64_t depth = 0;
    return read_depth(context, &depth) ? STATUS_OK : STATUS_ERROR;
}

// The count means nothing after an interruption.
static uint64_t count_watchfully(const Position *pos, int depth, Buffer *division, bool json) {
    if (depth == 0 || (depth <= UNWATCHED_DEPTH && !division))
        return perft(pos, depth);
    Move moves[MAX_MOVES];
    const int count = legal_moves(pos, moves);
    uint64_t total = 0;
    for (int i = 0; i < count && !interrupt_requested(); i++) {
        const Position after = position_after(pos, moves[i]);
        const uint64_t nodes = count_watchfully(&after, depth - 1, NULL, false);
        total += nodes;
        if (division && json)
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
        count_watchfully(&problem->pos, (int)depth, options->divide ? out : NULL, options->json);
    if (interrupt_requested()) {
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

const Job PERFT_JOB = {perft_begin, perft_each, .leading_arguments = 1, .one_json_row = true};
