#include "search/prover.h"

#include "base/clock.h"
#include "base/random.h"

#include <stdlib.h>

enum {
    POLL_NODES = 256,
    SOLO_NODES = 1000, // a query this small is over before another thread could help
};

#define REPORT_SECONDS 0.1

uint64_t prover_nodes(const Prover *prover) {
    return prover->searcher->nodes + helpers_nodes(prover->helpers);
}

Progress prover_progress(const Prover *prover) {
    return (Progress){prover_nodes(prover), clock_seconds() - prover->started,
                      tt_fullness(prover->table), prover->best_plies};
}

// Reports progress and looks at the limits. Returns whether the job must end.
static bool prover_must_stop(Prover *prover) {
    const Limits *limits = &prover->limits;
    tt_rebuild_if_crowded(prover->table);
    if (prover->stop != STOP_NONE)
        return true;
    const double seconds =
        limits->seconds > 0 || limits->on_progress ? clock_seconds() - prover->started : 0;
    if (limits->on_progress && seconds >= prover->next_report) {
        const Progress progress = prover_progress(prover);
        prover->next_report = seconds + REPORT_SECONDS;
        limits->on_progress(&progress, limits->context);
    }
    if (limits->stop && atomic_load(limits->stop))
        prover->stop = STOP_REQUESTED;
    else if (limits->nodes > 0 && prover_nodes(prover) >= limits->nodes)
        prover->stop = STOP_NODES;
    else if (limits->seconds > 0 && seconds >= limits->seconds)
        prover->stop = STOP_TIME;
    return prover->stop != STOP_NONE;
}

bool prover_count_node(Prover *prover) {
    return ++prover->searcher->nodes % POLL_NODES == 0 ? prover_must_stop(prover)
                                                       : prover->stop != STOP_NONE;
}

static void schedule_poll(Prover *prover) {
    Searcher *searcher = prover->searcher;
    const uint64_t end =
        prover->limits.nodes > 0 ? MIN(prover->limits.nodes, prover->query_end) : prover->query_end;
    // The end counts the helpers' nodes too, and the poll only this thread's.
    const uint64_t left = end - MIN(prover_nodes(prover), end);
    searcher->next_poll = searcher->nodes + MIN(POLL_NODES - searcher->nodes % POLL_NODES, left);
    if (searcher->knowledge.visits)
        searcher->next_poll = MIN(searcher->next_poll, searcher->nodes + HELPER_POLL_NODES);
}

static bool leader_poll(Searcher *searcher) {
    Prover *prover = searcher->owner;
    if (prover_must_stop(prover) || prover_nodes(prover) >= prover->query_end ||
        helpers_have_verdict(prover->helpers))
        return true;
    if (prover->threads > 1 && !helpers_are_working(prover->helpers) &&
        prover_nodes(prover) - prover->query_start >= SOLO_NODES) {
        if (!prover->helpers)
            prover->helpers = helpers_new(searcher, prover->threads - 1, prover->side_bytes);
        if (prover->helpers)
            helpers_start(prover->helpers, prover->helper_parameters, prover->helper_context);
    }
    schedule_poll(prover);
    return false;
}

// Makes its own table of `table_bytes` unless one is given.
static Prover *prover_make(TranspositionTable *table, size_t table_bytes, size_t side_bytes,
                           int threads) {
    Prover *prover = aligned_alloc(_Alignof(Prover), sizeof *prover);
    if (!prover)
        return NULL;
    *prover = (Prover){.table = table ? table : &prover->own_table,
                       .search = fastest_search(),
                       .threads = threads,
                       .side_bytes = side_bytes};
    prover->owns_table = !table && tt_init(prover->table, table_bytes);
    prover->searcher = searcher_new(prover->table, side_bytes, leader_poll, prover);
    if (!prover->searcher || (!table && !prover->owns_table)) {
        prover_free(prover);
        return NULL;
    }
    prover_begin(prover, &(Limits){0});
    return prover;
}

Prover *prover_new(size_t memory, int threads) {
    // An eighth is for the threads' paths and assumptions and for the length stage.
    threads = MAX(threads, 1);
    return prover_make(NULL, memory - memory / 8, memory / 16 / (size_t)threads, threads);
}

Prover *prover_share(Prover *owner) {
    if (!owner->table->shared)
        owner->table->shared = true;
    return prover_make(owner->table, 0, owner->side_bytes, 1);
}

void prover_free(Prover *prover) {
    if (!prover)
        return;
    helpers_free(prover->helpers);
    searcher_free(prover->searcher);
    if (prover->owns_table)
        tt_destroy(prover->table);
    free(prover);
}

void prover_forget(Prover *prover) {
    tt_clear(prover->table);
    searcher_forget(prover->searcher);
}

void prover_begin(Prover *prover, const Limits *limits) {
    prover->limits = *limits;
    prover->started = clock_seconds();
    prover->next_report = REPORT_SECONDS;
    prover->best_plies = -1;
    prover->stop = STOP_NONE;
    prover->searcher->nodes = prover->query_start = 0;
    helpers_reset_nodes(prover->helpers);
}

uint64_t prover_bar(Prover *prover, const Position *barred, int count, Color attacker) {
    uint64_t salt = 0;
    for (int i = 0; i < count; i++)
        salt += mix64(position_key(&barred[i]) + 1);
    for (int i = 0; i < count; i++) {
        const Query query = query_of(&barred[i], attacker, ANY_PLIES, COUNTING_STRICT);
        const Result result = {VERDICT_NOMATE, query.hand, .plies = ANY_PLIES,
                               .needs_pawn_ban = true};
        tt_count(prover->table, tt_store(prover->table, query.key ^ salt, &result, MOST_WORK));
        tt_rebuild_if_crowded(prover->table);
    }
    prover->searcher->knowledge.bar_salt = salt;
    return salt;
}

Result prover_settle(Prover *prover, const Position *pos, Color attacker, const Query *query,
                     uint64_t effort) {
    if (query->plies < 0 && query->counting < COUNTING_BLOCK)
        return (Result){VERDICT_NOMATE, pos->hand[SENTE] + pos->hand[GOTE], .plies = query->plies};
    Result result = tt_probe(prover->table, query);
    if (result.verdict != VERDICT_UNKNOWN || prover->stop != STOP_NONE)
        return result;
    // A further turn at a query goes on from the last, with all threads.
    if (!query_equal(query, &prover->searcher->frames->node.query))
        prover->query_start = prover_nodes(prover);
    prover->query_end = effort > 0 ? prover_nodes(prover) + effort : UINT64_MAX;
    schedule_poll(prover);
    result = prover->search(prover->searcher, pos, pos->turn == attacker, query);
    if (helpers_are_working(prover->helpers)) {
        const Result theirs = helpers_finish(prover->helpers);
        if (result.verdict == VERDICT_UNKNOWN && theirs.verdict != VERDICT_UNKNOWN)
            result = theirs;
    }
    if (result.verdict == VERDICT_UNKNOWN && prover->searcher->too_deep && effort == 0)
        prover->stop = STOP_DEPTH;
    // Many small queries must not slip between the polls.
    if (prover->searcher->nodes >= prover->searcher->next_poll)
        prover_must_stop(prover);
    return result;
}
