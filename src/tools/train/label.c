#include "rules/movegen.h"
#include "search/prover.h"
#include "tools/train/draft.h"
#include "tools/train/sample.h"

#include <string.h>

enum {
    FIRST_NODES = 300,
    DRAFT_NODES = 4000,
    FAMILY_SIZE = 24,
    MOVES_A_STOP = 2,
    MOST_STOPS = 48,
    PROVER_BYTES = 64 << 20
};

typedef struct {
    Position pos;
    int plies;
} Stop;

typedef struct {
    Prover *prover;
    Random random;
    Stop stops[MOST_STOPS];
    int stop_count, draft_nodes;
    uint64_t last_node;
} Labeller;

// Notes a position on the path at widening intervals: mostly the deepest, where the nodes are
// spent.
static bool note_a_stop(Searcher *searcher) {
    Labeller *labeller = searcher->owner;
    const int depth = (int)(searcher->deepest - searcher->frames);
    const int above =
        random_below(&labeller->random, 2) ? random_below(&labeller->random, depth + 1) : 0;
    const Frame *frame = searcher->deepest - above;
    if (labeller->stop_count < MOST_STOPS)
        labeller->stops[labeller->stop_count++] = (Stop){frame->node.pos, frame->node.query.plies};
    searcher->next_poll = searcher->nodes + 8 + searcher->nodes / 12;
    return searcher->nodes >= labeller->last_node;
}

static Result search_afresh(Labeller *labeller, const Position *pos, Color attacker, int plies,
                            int nodes, bool noting) {
    Prover *prover = labeller->prover;
    prover_forget(prover);
    prover->searcher->nodes = 0;
    prover->searcher->next_poll =
        noting ? 5 + (uint64_t)random_below(&labeller->random, 30) : (uint64_t)nodes;
    labeller->last_node = (uint64_t)nodes;
    const int stop_count = labeller->stop_count;
    const Query query = query_of(pos, attacker, plies, COUNTING_STRICT);
    tt_enter(prover->table);
    const Result result = prover->search(prover->searcher, pos, pos->turn == attacker, &query);
    tt_leave(prover->table);
    if (!noting)
        labeller->stop_count = stop_count;
    return result;
}

// The search opens one drop on a square at a time, so drops are chosen less often than they occur.
static Move random_move(Labeller *labeller, const Position *pos, Color attacker) {
    Move moves[MAX_MOVES];
    const int count = pos->turn == attacker ? legal_checks(pos, moves) : legal_moves(pos, moves);
    while (count > 0) {
        const Move move = moves[random_below(&labeller->random, count)];
        if (pos->turn == attacker || !move_is_drop(move) || move_dropped(move) == PAWN ||
            random_below(&labeller->random, 10) == 0)
            return move;
    }
    return NO_MOVE;
}

static bool write_sample(Labeller *labeller, const Stop *stop, Color attacker, Move move,
                         FILE *out) {
    const Position *pos = &stop->pos;
    const Position after = position_after(pos, move);
    const int plies = stop->plies == ANY_PLIES ? ANY_PLIES : stop->plies - 1;
    const Result result = search_afresh(labeller, &after, attacker, plies, LABEL_NODES, false);
    Sample sample = {{pos->hand[SENTE], pos->hand[GOTE]},
                     result.proof,
                     result.disproof,
                     (uint16_t)labeller->prover->searcher->nodes,
                     (int16_t)stop->plies,
                     move,
                     (uint8_t)pos->rules->game.id,
                     (uint8_t)pos->turn,
                     (uint8_t)attacker,
                     (uint8_t)result.verdict,
                     {0}};
    memcpy(sample.board, pos->board, sizeof sample.board);
    return fwrite(&sample, sizeof sample, 1, out) == 1;
}

// Searches a draft, and if it has a mate sometimes asks for a quicker one. Returns the nodes that
// the mate took, or 0.
static int collect_stops(Labeller *labeller, const Position *draft) {
    Random *random = &labeller->random;
    labeller->stop_count = 0;
    const Result result =
        search_afresh(labeller, draft, SENTE, ANY_PLIES, labeller->draft_nodes, true);
    if (result.verdict != VERDICT_MATE) {
        if (random_below(random, 4) != 0)
            labeller->stop_count = 0;
        return 0;
    }
    const int nodes = (int)labeller->prover->searcher->nodes;
    if (result.plies > 5 && random_below(random, 3) == 0) {
        const int plies = result.plies - 2 - 2 * random_below(random, result.plies / 3);
        labeller->stop_count = 0;
        search_afresh(labeller, draft, SENTE, plies, labeller->draft_nodes, true);
    }
    return nodes;
}

static bool label_stops(Labeller *labeller, long *count, FILE *out) {
    for (int i = 0; i < MOVES_A_STOP * labeller->stop_count; i++) {
        const Stop *stop = &labeller->stops[i / MOVES_A_STOP];
        const Move move = random_move(labeller, &stop->pos, SENTE);
        if (move == NO_MOVE || stop->plies <= 0)
            continue;
        if (!write_sample(labeller, stop, SENTE, move, out))
            return false;
        --*count;
    }
    return true;
}

// Changes a draft toward harder mates, as a composer would, and learns from every attempt.
static bool label_family(Labeller *labeller, long *count, FILE *out) {
    Position best = draft_position(&labeller->random);
    labeller->draft_nodes = FIRST_NODES;
    int hardness = collect_stops(labeller, &best);
    for (int step = 0; step < FAMILY_SIZE && hardness > 0; step++) {
        const Position draft = draft_changed(&best, &labeller->random);
        labeller->draft_nodes = MIN(FIRST_NODES + 3 * hardness, DRAFT_NODES);
        const int nodes = collect_stops(labeller, &draft);
        if (4 * nodes > 3 * hardness) {
            best = draft;
            hardness = nodes;
        }
        if (!label_stops(labeller, count, out))
            return false;
    }
    return true;
}

bool label_samples(long count, uint64_t seed, FILE *out) {
    Labeller labeller = {.prover = prover_new(PROVER_BYTES, 1), .random = {seed}};
    if (!labeller.prover)
        return false;
    labeller.prover->searcher->poll = note_a_stop;
    labeller.prover->searcher->owner = &labeller;
    bool written = true;
    while (count > 0 && written)
        written = label_family(&labeller, &count, out);
    prover_free(labeller.prover);
    return written;
}
