#include "search/team.h"

#include <signal.h>
#include <stdlib.h>

enum { THREAD_STACK = 1 << 20 };

typedef struct {
    Team *team;
    Searcher *searcher;
    Claim claim;
    pthread_t thread;
} Member;

struct Team {
    Solver *solver;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Position pos;
    bool attacking;
    Fact answer;
    unsigned round;
    int busy;
    bool working, closing;
    atomic_bool answered, recalled;
    _Atomic uint64_t nodes;
    Traffic traffic;
    int size;
    Member members[];
};

static void report_nodes(Team *team, Searcher *searcher) {
    atomic_fetch_add(&team->nodes, searcher->nodes + TEAM_POLL_NODES - searcher->next_poll);
    searcher->next_poll = searcher->nodes + TEAM_POLL_NODES;
}

static bool member_poll(Searcher *searcher) {
    Team *team = searcher->owner;
    report_nodes(team, searcher);
    if (atomic_load(&searcher->table->crowded))
        table_rebuild(searcher->table);
    return atomic_load(&team->recalled) || atomic_load(&team->answered);
}

static Fact member_search(const Member *member) {
    Team *team = member->team;
    Searcher *searcher = member->searcher;
    table_enter(searcher->table);
    const Fact fact = team->solver->search(searcher, &team->pos, team->attacking, &member->claim);
    table_leave(searcher->table);
    report_nodes(team, searcher);
    return fact;
}

static void *member_run(void *argument) {
    const Member *member = argument;
    Team *team = member->team;
    pthread_mutex_lock(&team->lock);
    for (unsigned round = 0;; round++) {
        while (team->round == round && !team->closing)
            pthread_cond_wait(&team->changed, &team->lock);
        if (team->closing)
            break;
        pthread_mutex_unlock(&team->lock);
        const Fact fact = member_search(member);
        pthread_mutex_lock(&team->lock);
        if (fact.verdict != VERDICT_UNKNOWN) {
            team->answer = fact;
            atomic_store(&team->answered, true);
        }
        team->busy--;
        pthread_cond_broadcast(&team->changed);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

static bool team_add_member(Team *team, const pthread_attr_t *attributes) {
    Member *member = &team->members[team->size];
    member->team = team;
    member->searcher =
        searcher_new(team->solver->table, team->solver->side_bytes, member_poll, team);
    if (!member->searcher)
        return false;
    member->searcher->traffic = &team->traffic;
    member->searcher->next_poll = TEAM_POLL_NODES;
    if (pthread_create(&member->thread, attributes, member_run, member) != 0) {
        searcher_free(member->searcher);
        return false;
    }
    team->size++;
    return true;
}

Team *team_new(Solver *solver) {
    Team *team = calloc(1, sizeof *team + (size_t)solver->threads * sizeof(Member));
    if (!team)
        return NULL;
    team->solver = solver;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->changed, NULL);

    // Signals are the caller's to handle.
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    while (team->size < solver->threads - 1 && team_add_member(team, &attributes))
        ;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return team;
}

void team_free(Team *team) {
    if (!team)
        return;
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
    for (int i = 0; i < team->size; i++) {
        pthread_join(team->members[i].thread, NULL);
        searcher_free(team->members[i].searcher);
    }
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
    free(team);
}

void team_start(Team *team) {
    Searcher *leader = team->solver->searcher;
    leader->traffic = &team->traffic;
    if (!leader->table->shared)
        leader->table->shared = true;
    pthread_mutex_lock(&team->lock);
    team->pos = leader->frames->pos;
    team->attacking = leader->root_attacking;
    for (int i = 0; i < team->size; i++) {
        Member *member = &team->members[i];
        member->searcher->bar_salt = leader->bar_salt;
        member->searcher->drag = leader->drag;
        member->claim = leader->frames->claim;
        if (team->solver->rota)
            member->claim.style = job_next_style(team->solver);
    }
    team->answer = (Fact){0};
    team->busy = team->size;
    team->working = true;
    team->round++;
    atomic_store(&team->recalled, false);
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
}

bool team_is_working(const Team *team) {
    return team && team->working;
}

bool team_has_answer(const Team *team) {
    return team && atomic_load(&team->answered);
}

Fact team_finish(Team *team) {
    team->solver->searcher->traffic = NULL;
    atomic_store(&team->recalled, true);
    // A member may be waiting to rebuild the table.
    table_leave(team->solver->table);
    pthread_mutex_lock(&team->lock);
    while (team->busy > 0)
        pthread_cond_wait(&team->changed, &team->lock);
    team->working = false;
    atomic_store(&team->answered, false);
    pthread_mutex_unlock(&team->lock);
    table_enter(team->solver->table);
    return team->answer;
}

uint64_t team_nodes(const Team *team) {
    return team ? atomic_load(&team->nodes) : 0;
}

void team_reset(Team *team) {
    if (team)
        atomic_store(&team->nodes, 0);
}
