#include "search/job.h"

#include "base/clock.h"
#include "base/pages.h"
#include "base/random.h"
#include "rules/setup.h"
#include "search/length/oracle.h"
#include "search/lookup.h"
#include "search/store.h"
#include "search/team.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ASSUMPTIONS = 1 << 24,
    SMALLEST_RING = 1 << 12,
    LARGEST_RING = 1 << 19,
    FEWEST_ECHOES = 1 << 10,
    MOST_ECHOES = 1 << 18,
    POLL_NODES = 256,
    SOLO_NODES = 1000, // a question this small is over before another thread could help
};

#define REPORT_SECONDS 0.1

// The largest power of two between the bounds that is at most `room`.
static size_t power_within(size_t room, size_t least, size_t most) {
    while (most > least && most > room)
        most /= 2;
    return most;
}

// Of the side memory, up to half is for snapshots, an eighth for echoes, the rest for assumptions.
Searcher *searcher_new(Table *table, size_t side_bytes, SearchPoll *poll, void *owner) {
    const size_t assumptions =
        MIN(side_bytes / 8 * 3 / sizeof(Assumption), MOST_ASSUMPTIONS) + 2UL * MAX_PLIES;
    const size_t word_bytes = sizeof(uint64_t) + sizeof(uint32_t) / RING_WORDS_AN_INDEX;
    const uint32_t words =
        (uint32_t)power_within(side_bytes / 2 / word_bytes, SMALLEST_RING, LARGEST_RING);
    const size_t ring_bytes = words * word_bytes + 2 * sizeof(uint64_t[MAX_MOVES]);
    const size_t echo_count =
        power_within(side_bytes / 8 / sizeof(Echo), FEWEST_ECHOES, MOST_ECHOES);
    const size_t path_bytes = (MAX_PLIES + 1) * sizeof(Frame) + sizeof(Searcher) +
                              MAX_BRANCHES * sizeof(Branch) +
                              (assumptions + 1) * sizeof(Assumption);
    const size_t scattered_bytes = echo_count * sizeof(Echo) + ring_bytes;
    const size_t bytes = path_bytes + HUGE_PAGE + scattered_bytes;
    Frame *frames = pages_reserve(bytes);
    if (!frames)
        return NULL;
    Searcher *searcher = (Searcher *)(frames + MAX_PLIES + 1);
    // A short search never touches these, and a longer one soon touches them all.
    Echo *echoes = pages_at_huge_boundary((char *)frames + path_bytes);
    pages_prefer_huge(echoes, scattered_bytes);
    uint32_t *index = (uint32_t *)(echoes + echo_count);
    searcher->table = table;
    searcher->styles = STYLES;
    searcher->poll = poll;
    searcher->owner = owner;
    searcher->page_bytes = bytes;
    searcher->echoes = echoes;
    searcher->echo_count = echo_count;
    searcher->frames = frames;
    searcher->ring = (Ring){(uint64_t *)(index + words / RING_WORDS_AN_INDEX), index, words, 0};
    searcher->branches = (Branch *)(searcher + 1);
    searcher->trail.items = (Assumption *)(searcher->branches + MAX_BRANCHES);
    searcher->trail.capacity = (int)assumptions;
    return searcher;
}

void searcher_free(Searcher *searcher) {
    if (searcher)
        pages_free(searcher->frames, searcher->page_bytes);
}

static void searcher_forget(Searcher *searcher) {
    searcher->uncounted_slots = 0;
    searcher->ring.clock = 0;
    if (searcher->has_history)
        memset(searcher->history, 0, sizeof searcher->history);
    if (searcher->has_echoes)
        memset(searcher->echoes, 0, searcher->echo_count * sizeof(Echo));
    searcher->has_history = searcher->has_echoes = false;
}

uint8_t job_next_style(Solver *solver) {
    solver->turn = (solver->turn + 1) % solver->rota->count;
    return solver->rota->styles[solver->turn];
}

uint64_t job_nodes(const Solver *solver) {
    return solver->searcher->nodes + team_nodes(solver->team);
}

Progress solver_progress(const Solver *solver) {
    return (Progress){job_nodes(solver), clock_seconds() - solver->started,
                      table_fullness(solver->table), solver->best_plies};
}

StopReason solver_stop_reason(const Solver *solver) {
    return solver->stop;
}

bool job_must_stop(Solver *solver) {
    const Limits *limits = &solver->limits;
    if (atomic_load(&solver->table->crowded))
        table_rebuild(solver->table);
    if (solver->stop != STOP_NONE)
        return true;
    const double seconds =
        limits->seconds > 0 || limits->on_progress ? clock_seconds() - solver->started : 0;
    if (limits->on_progress && seconds >= solver->next_report) {
        const Progress progress = solver_progress(solver);
        solver->next_report = seconds + REPORT_SECONDS;
        limits->on_progress(&progress, limits->context);
    }
    if (limits->stop && atomic_load(limits->stop))
        solver->stop = STOP_REQUESTED;
    else if (limits->nodes > 0 && job_nodes(solver) >= limits->nodes)
        solver->stop = STOP_NODES;
    else if (limits->seconds > 0 && seconds >= limits->seconds)
        solver->stop = STOP_TIME;
    return solver->stop != STOP_NONE;
}

bool job_count_node(Solver *solver) {
    return ++solver->searcher->nodes % POLL_NODES == 0 ? job_must_stop(solver)
                                                       : solver->stop != STOP_NONE;
}

static void schedule_poll(Solver *solver) {
    Searcher *searcher = solver->searcher;
    const uint64_t end = solver->limits.nodes > 0 ? MIN(solver->limits.nodes, solver->question_end)
                                                  : solver->question_end;
    searcher->next_poll = MIN(searcher->nodes - searcher->nodes % POLL_NODES + POLL_NODES, end);
    if (searcher->traffic)
        searcher->next_poll = MIN(searcher->next_poll, searcher->nodes + TEAM_POLL_NODES);
}

static bool leader_poll(Searcher *searcher) {
    Solver *solver = searcher->owner;
    if (job_must_stop(solver) || job_nodes(solver) >= solver->question_end ||
        team_has_answer(solver->team))
        return true;
    if (solver->threads > 1 && !team_is_working(solver->team) &&
        job_nodes(solver) - solver->question_start >= SOLO_NODES) {
        if (!solver->team)
            solver->team = team_new(solver);
        if (solver->team)
            team_start(solver->team);
    }
    schedule_poll(solver);
    return false;
}

static SearchFunction *fastest_search(void) {
#ifdef HAVE_AVX2_SEARCH
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return dfpn_search_avx2;
#endif
    return dfpn_search;
}

// Makes its own table of `table_bytes` unless one is given.
static Solver *solver_make(Table *table, size_t table_bytes, size_t side_bytes, int threads) {
    Solver *solver = aligned_alloc(_Alignof(Solver), sizeof *solver);
    if (!solver)
        return NULL;
    *solver = (Solver){.table = table ? table : &solver->own_table,
                       .search = fastest_search(),
                       .threads = threads,
                       .side_bytes = side_bytes};
    solver->owns_table = !table && table_init(solver->table, table_bytes);
    solver->searcher = searcher_new(solver->table, side_bytes, leader_poll, solver);
    if (!solver->searcher || (!table && !solver->owns_table)) {
        solver_free(solver);
        return NULL;
    }
    solver_begin(solver, &(Limits){0});
    return solver;
}

Solver *solver_new(size_t memory, int threads) {
    // An eighth is for the threads' paths and assumptions and for the length stage.
    threads = MAX(threads, 1);
    return solver_make(NULL, memory - memory / 8, memory / 16 / (size_t)threads, threads);
}

Solver *solver_share(Solver *owner) {
    if (!owner->table->shared)
        owner->table->shared = true;
    return solver_make(owner->table, 0, owner->side_bytes, 1);
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    team_free(solver->team);
    oracle_free(solver->oracle);
    searcher_free(solver->searcher);
    if (solver->owns_table)
        table_destroy(solver->table);
    free(solver);
}

void solver_forget(Solver *solver) {
    table_clear(solver->table);
    oracle_forget(solver->oracle);
    searcher_forget(solver->searcher);
}

void solver_begin(Solver *solver, const Limits *limits) {
    solver->limits = *limits;
    solver->started = clock_seconds();
    solver->next_report = REPORT_SECONDS;
    solver->best_plies = -1;
    solver->stop = STOP_NONE;
    solver->searcher->nodes = solver->question_start = 0;
    team_reset(solver->team);
}

uint64_t setting_key(const Game *game) {
    return mix64((uint64_t)game->id << 8 | (uint64_t)game->zone << 4 |
                 (uint64_t)game->has_try << 2 | (uint64_t)game->allows_pawn_drop_mate << 1 | 1);
}

uint64_t salt_of(const Position *pos, Color attacker) {
    return mix64(setting_key(&pos->rules->game) + position_material(pos) + attacker);
}

Claim claim_of(const Position *pos, Color attacker, int plies, int scope) {
    return claim_salted(salt_of(pos, attacker), pos, attacker, plies, scope);
}

Claim claim_salted(uint64_t salt, const Position *pos, Color attacker, int plies, int scope) {
    if (plies >= ANY_PLIES - 1)
        return (Claim){pos->board_key ^ salt, pos->hand[attacker], .plies = ANY_PLIES};
    plies -= (plies + (pos->turn == attacker)) & 1;
    return (Claim){pos->board_key ^ salt, pos->hand[attacker], plies, .scope = (uint8_t)scope};
}

uint64_t job_bar(Solver *solver, const Position *barred, int count, Color attacker) {
    uint64_t salt = 0;
    for (int i = 0; i < count; i++)
        salt += mix64(position_key(&barred[i]) + 1);
    for (int i = 0; i < count; i++) {
        const Claim claim = claim_of(&barred[i], attacker, ANY_PLIES, SCOPE_STRICT);
        const Fact fact = {VERDICT_NOMATE, claim.hand, .plies = ANY_PLIES};
        table_count(solver->table,
                    table_store(solver->table, claim.key ^ salt, &fact, MOST_EFFORT));
        if (atomic_load(&solver->table->crowded))
            table_rebuild(solver->table);
    }
    solver->searcher->bar_salt = salt;
    return salt;
}

Fact job_settle(Solver *solver, const Position *pos, Color attacker, const Claim *claim,
                uint64_t effort) {
    if (claim->plies < 0 && claim->scope < SCOPE_BLOCK)
        return (Fact){VERDICT_NOMATE, pos->hand[SENTE] + pos->hand[GOTE], .plies = claim->plies};
    Fact fact = table_fact(solver->table, claim);
    if (fact.verdict != VERDICT_UNKNOWN || solver->stop != STOP_NONE)
        return fact;
    // A further turn at a claim goes on from the last, with all threads.
    if (!claim_equal(claim, &solver->searcher->frames->claim))
        solver->question_start = job_nodes(solver);
    solver->question_end = effort > 0 ? job_nodes(solver) + effort : UINT64_MAX;
    schedule_poll(solver);
    fact = solver->search(solver->searcher, pos, pos->turn == attacker, claim);
    if (team_is_working(solver->team)) {
        const Fact theirs = team_finish(solver->team);
        if (fact.verdict == VERDICT_UNKNOWN && theirs.verdict != VERDICT_UNKNOWN)
            fact = theirs;
    }
    if (fact.verdict == VERDICT_UNKNOWN && solver->searcher->too_deep && effort == 0)
        solver->stop = STOP_DEPTH;
    // Many small questions must not slip between the polls.
    if (solver->searcher->nodes >= solver->searcher->next_poll)
        job_must_stop(solver);
    return fact;
}
