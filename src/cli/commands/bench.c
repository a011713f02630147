// The workload is made by seeded play and solved on one thread in a table of a fixed size, so that
// its node count is the same on every machine: a fingerprint of the search.

#include "base/random.h"
#include "base/resources.h"
#include "cli/commands/handlers.h"
#include "cli/interrupt.h"
#include "format/text/json.h"
#include "format/text/text.h"
#include "report/request/option_values.h"
#include "rules/movegen.h"
#include "rules/setup.h"
#include "rules/sfen.h"

#include <inttypes.h>

enum { DEFAULT_POSITIONS = 400, NODE_LIMIT = 20000, MAX_GAME_PLIES = 300, MIN_CHECKS = 2 };
#define TABLE_MEMORY (64 * MIB)

typedef struct {
    uint64_t positions, mates, nodes;
    double seconds;
} Totals;

// Captures are favoured, to fill the hands. The choice does not depend on the order of the list.
static Move choose_move(const Position *pos, const Move *moves, int count, Random *random) {
    const uint64_t salt = random_next(random);
    Move best = NO_MOVE;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        const bool captures = pos->board[move_to(moves[i])] != NO_PIECE;
        const uint64_t lot = mix64(salt ^ moves[i]) >> (captures                 ? 6
                                                        : move_is_drop(moves[i]) ? 0
                                                                                 : 3);
        if (lot < least) {
            least = lot;
            best = moves[i];
        }
    }
    return best;
}

// Plays on, from game to game, to a position with a choice of checks.
static void advance(Position *pos, int *ply, Random *random) {
    Move moves[MAX_MOVES];
    for (int wait = 5; wait > 0 || legal_checks(pos, moves) < MIN_CHECKS; wait--) {
        const int count = legal_moves(pos, moves);
        if (count == 0 || ++*ply > MAX_GAME_PLIES) {
            *pos = position_start(pos->rules);
            *ply = 0;
        } else {
            position_play(pos, choose_move(pos, moves, count, random));
        }
    }
}

static Totals bench_game(Solver *solver, GameId game, uint64_t positions, Solution *solution) {
    const Limits limits = {.nodes = NODE_LIMIT, .stop = interrupt_flag()};
    Random random = {game};
    Position pos = position_start(rules_of(game));
    Totals totals = {0};
    for (int ply = 0; totals.positions < positions && !interrupt_requested(); totals.positions++) {
        advance(&pos, &ply, &random);
        const Goal goal = {.length = (LengthRule)(totals.positions % 3)};
        solver_forget(solver);
        solver_begin(solver, &limits);
        solver_solve(solver, &pos, pos.turn, &goal, solution);
        const Progress used = solver_progress(solver);
        totals.mates += solution->verdict == VERDICT_MATE;
        totals.nodes += used.nodes;
        totals.seconds += used.seconds;
    }
    return totals;
}

static void add_totals(Context *context, const char *name, const Totals *totals) {
    Buffer *out = &context->out;
    if (!context->options->json) {
        text_add_padded(out, _(name), 10);
        buffer_printf(out, " %9" PRIu64 " %6" PRIu64 " %8.3f %9.0f %10" PRIu64 "\n",
                      totals->positions, totals->mates, totals->seconds,
                      (double)totals->nodes / MAX(totals->seconds, 1e-9), totals->nodes);
        return;
    }
    json_open(out, NULL, '{');
    json_add_string(out, "game", name);
    json_add_integer(out, "positions", (int64_t)totals->positions);
    json_add_integer(out, "mates", (int64_t)totals->mates);
    json_add_integer(out, "nodes", (int64_t)totals->nodes);
    json_add_decimal(out, "seconds", totals->seconds);
    row_close_plain(out);
}

Status bench_run(Context *context) {
    const char *size = context->options->arguments[0];
    uint64_t positions = DEFAULT_POSITIONS;
    if (size && !number_parse("POSITIONS", size, 1, 1000000, &positions, &context->error))
        return STATUS_ERROR;
    context->memory = TABLE_MEMORY;
    context->threads = 1;
    if (!context_solver(context))
        return STATUS_ERROR;
    if (!context->options->json)
        buffer_add(&context->out, _("game       positions  mates  seconds   nodes/s      nodes\n"));
    Totals all = {0};
    for (GameId game = 0; game < GAME_COUNT; game++) {
        const Totals totals = bench_game(context->solver, game, positions, context->solution);
        if (interrupt_requested())
            return STATUS_UNKNOWN;
        add_totals(context, game_of(game)->name, &totals);
        if (!context_flush(context))
            return STATUS_ERROR;
        all = (Totals){all.positions + totals.positions, all.mates + totals.mates,
                       all.nodes + totals.nodes, all.seconds + totals.seconds};
    }
    add_totals(context, N_("total"), &all);
    return STATUS_OK;
}
