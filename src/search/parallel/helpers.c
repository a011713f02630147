#include "search/parallel/helpers.h"

#include <signal.h>
#include <stdlib.h>

enum { THREAD_STACK = 1 << 20 };

typedef struct {
    Helpers *helpers;
    Searcher *searcher;
    Query query;
    pthread_t thread;
} Helper;

struct Helpers {
    Searcher *leader;
    SearchFunction *search;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Position pos;
    bool attacking;
    Result answer;
    unsigned round;
    int busy;
    bool working, closing;
    atomic_bool answered, recalled;
    _Atomic uint64_t nodes;
    VisitCounts visits;
    int size;
    Helper threads[];
};

static void report_nodes(Helpers *helpers, Searcher *searcher) {
    atomic_fetch_add(&helpers->nodes, searcher->nodes + HELPER_POLL_NODES - searcher->next_poll);
    searcher->next_poll = searcher->nodes + HELPER_POLL_NODES;
}

static bool helper_poll(Searcher *searcher) {
    Helpers *helpers = searcher->owner;
    report_nodes(helpers, searcher);
    tt_rebuild_if_crowded(searcher->writer.table);
    return atomic_load(&helpers->recalled) || atomic_load(&helpers->answered);
}

static Result helper_search(const Helper *helper) {
    Helpers *helpers = helper->helpers;
    Searcher *searcher = helper->searcher;
    tt_enter(searcher->writer.table);
    const Result result =
        helpers->search(searcher, &helpers->pos, helpers->attacking, &helper->query);
    tt_leave(searcher->writer.table);
    report_nodes(helpers, searcher);
    return result;
}

static void *helper_run(void *argument) {
    const Helper *helper = argument;
    Helpers *helpers = helper->helpers;
    pthread_mutex_lock(&helpers->lock);
    for (unsigned round = 0;; round++) {
        while (helpers->round == round && !helpers->closing)
            pthread_cond_wait(&helpers->changed, &helpers->lock);
        if (helpers->closing)
            break;
        pthread_mutex_unlock(&helpers->lock);
        const Result result = helper_search(helper);
        pthread_mutex_lock(&helpers->lock);
        if (result.verdict != VERDICT_UNKNOWN) {
            helpers->answer = result;
            atomic_store(&helpers->answered, true);
        }
        helpers->busy--;
        pthread_cond_broadcast(&helpers->changed);
    }
    pthread_mutex_unlock(&helpers->lock);
    return NULL;
}

static bool helpers_add_thread(Helpers *helpers, const pthread_attr_t *attributes, size_t memory) {
    Helper *helper = &helpers->threads[helpers->size];
    helper->helpers = helpers;
    helper->searcher = searcher_new(helpers->leader->writer.table, memory, helper_poll, helpers);
    if (!helper->searcher)
        return false;
    helper->searcher->knowledge.visits = &helpers->visits;
    helper->searcher->next_poll = HELPER_POLL_NODES;
    if (pthread_create(&helper->thread, attributes, helper_run, helper) != 0) {
        searcher_free(helper->searcher);
        return false;
    }
    helpers->size++;
    return true;
}

Helpers *helpers_new(Searcher *leader, int count, size_t memory) {
    Helpers *helpers = calloc(1, sizeof *helpers + (size_t)count * sizeof(Helper));
    if (!helpers)
        return NULL;
    helpers->leader = leader;
    helpers->search = fastest_search();
    pthread_mutex_init(&helpers->lock, NULL);
    pthread_cond_init(&helpers->changed, NULL);

    // Signals are the caller's to handle.
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    while (helpers->size < count && helpers_add_thread(helpers, &attributes, memory))
        ;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return helpers;
}

void helpers_free(Helpers *helpers) {
    if (!helpers)
        return;
    pthread_mutex_lock(&helpers->lock);
    helpers->closing = true;
    pthread_cond_broadcast(&helpers->changed);
    pthread_mutex_unlock(&helpers->lock);
    for (int i = 0; i < helpers->size; i++) {
        pthread_join(helpers->threads[i].thread, NULL);
        searcher_free(helpers->threads[i].searcher);
    }
    pthread_cond_destroy(&helpers->changed);
    pthread_mutex_destroy(&helpers->lock);
    free(helpers);
}

void helpers_start(Helpers *helpers, ParameterChoice *choose, void *context) {
    Searcher *leader = helpers->leader;
    leader->knowledge.visits = &helpers->visits;
    if (!leader->writer.table->shared)
        leader->writer.table->shared = true;
    pthread_mutex_lock(&helpers->lock);
    helpers->pos = leader->frames->node.pos;
    helpers->attacking = leader->root_attacking;
    for (int i = 0; i < helpers->size; i++) {
        Helper *helper = &helpers->threads[i];
        helper->searcher->knowledge.bar_salt = leader->knowledge.bar_salt;
        helper->searcher->floor_scale = leader->floor_scale;
        helper->query = leader->frames->node.query;
        if (choose)
            helper->query.parameter_set = (uint8_t)choose(context);
    }
    helpers->answer = (Result){0};
    helpers->busy = helpers->size;
    helpers->working = true;
    helpers->round++;
    atomic_store(&helpers->recalled, false);
    pthread_cond_broadcast(&helpers->changed);
    pthread_mutex_unlock(&helpers->lock);
}

bool helpers_are_working(const Helpers *helpers) {
    return helpers && helpers->working;
}

bool helpers_have_verdict(const Helpers *helpers) {
    return helpers && atomic_load(&helpers->answered);
}

Result helpers_finish(Helpers *helpers) {
    helpers->leader->knowledge.visits = NULL;
    atomic_store(&helpers->recalled, true);
    // A helper may be waiting to rebuild the table.
    tt_leave(helpers->leader->writer.table);
    pthread_mutex_lock(&helpers->lock);
    while (helpers->busy > 0)
        pthread_cond_wait(&helpers->changed, &helpers->lock);
    helpers->working = false;
    atomic_store(&helpers->answered, false);
    pthread_mutex_unlock(&helpers->lock);
    tt_enter(helpers->leader->writer.table);
    return helpers->answer;
}

uint64_t helpers_nodes(const Helpers *helpers) {
    return helpers ? atomic_load(&helpers->nodes) : 0;
}

void helpers_reset_nodes(Helpers *helpers) {
    if (helpers)
        atomic_store(&helpers->nodes, 0);
}
