// Attempts are numbered and seeded by their numbers. Threads take them as they come, and the
// results are accepted strictly in order.

#include "analysis/compose/compose.h"

#include "analysis/compose/grow.h"
#include "analysis/compose/problem_set.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/resources.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    WINDOW = 256,   // how far the attempts may run ahead of the oldest unfinished one
    PATIENCE = 400, // attempts in a row that give nothing new
    GLANCE = 40,    // mates here are mostly known already, and failures are what takes time
    PLAIN_ODDS = 8, // one in so many problems with nothing to admire is kept
};

// Fixed, since what a search finds within a number of nodes depends on its table.
#define WORKER_MEMORY (2 * MIB)

typedef struct {
    bool is_finished, succeeded;
    Draft problem;
} Attempt;

typedef struct {
    const ComposeRequest *request;
    pthread_mutex_t lock;
    pthread_cond_t moved;
    long begun, accepted, last_fruitful; // numbers of attempts
    int count;
    double deadline;
    ProblemSet seen;
    ComposeEnd end;
    atomic_bool is_over;
    Attempt attempts[WINDOW];
} Studio;

static void end_with(Studio *studio, ComposeEnd end) {
    if (!studio->is_over)
        studio->end = end;
    studio->is_over = true;
}

static void accept(Studio *studio, const Draft *problem) {
    const ComposeRequest *request = studio->request;
    Sighting sighting;
    if (!problem_set_add(&studio->seen, &problem->pos, SENTE, &sighting)) {
        end_with(studio, COMPOSE_NO_MEMORY);
        return;
    }
    if (!sighting.is_new)
        return;
    studio->last_fruitful = studio->accepted;
    studio->deadline = clock_seconds() + request->seconds;
    if (!request->on_problem(problem, request->context))
        end_with(studio, COMPOSE_STOPPED);
    if (++studio->count == request->count)
        end_with(studio, COMPOSE_DONE);
}

static void accept_finished(Studio *studio) {
    while (!studio->is_over && studio->attempts[studio->accepted % WINDOW].is_finished) {
        Attempt *attempt = &studio->attempts[studio->accepted++ % WINDOW];
        attempt->is_finished = false;
        if (attempt->succeeded)
            accept(studio, &attempt->problem);
        if (studio->accepted - studio->last_fruitful >= PATIENCE)
            end_with(studio, COMPOSE_BARREN);
    }
}

// Called often during an attempt. Returns whether the work is over.
static bool is_over(void *argument) {
    Studio *studio = argument;
    const ComposeRequest *request = studio->request;
    const bool is_stopped = request->stop && atomic_load(request->stop);
    if (is_stopped || request->seconds > 0) {
        pthread_mutex_lock(&studio->lock);
        if (is_stopped || clock_seconds() > studio->deadline)
            end_with(studio, is_stopped ? COMPOSE_STOPPED : COMPOSE_TIMED_OUT);
        pthread_mutex_unlock(&studio->lock);
    }
    return studio->is_over;
}

static bool make(Workshop *shop, const ComposeRequest *request, long number, Draft *problem) {
    const uint64_t seed =
        mix64(mix64(mix64(request->seed) + (uint64_t)request->plies) + (uint64_t)number);
    if (!problem_grow(shop, request->rules, request->plies, seed, problem))
        return false;
    return problem->character.sacrifices > 0 || problem->character.hides_key ||
           seed % PLAIN_ODDS == 0;
}

static void work(void *argument, int worker) {
    (void)worker;
    Studio *studio = argument;
    Workshop shop = {solver_new(WORKER_MEMORY, 1), GLANCE, is_over, .context = studio};
    shop.failed = !shop.solver;
    pthread_mutex_lock(&studio->lock);
    while (!studio->is_over && !shop.failed) {
        if (studio->begun - studio->accepted == WINDOW) {
            pthread_cond_wait(&studio->moved, &studio->lock);
            continue;
        }
        const long number = studio->begun++;
        Attempt *attempt = &studio->attempts[number % WINDOW];
        pthread_mutex_unlock(&studio->lock);
        attempt->succeeded = make(&shop, studio->request, number, &attempt->problem);
        pthread_mutex_lock(&studio->lock);
        attempt->is_finished = !shop.failed;
        accept_finished(studio);
        pthread_cond_broadcast(&studio->moved);
    }
    end_with(studio, COMPOSE_NO_MEMORY);
    pthread_cond_broadcast(&studio->moved);
    pthread_mutex_unlock(&studio->lock);
    workshop_free(&shop);
    solver_free(shop.solver);
}

ComposeEnd compose_run(const ComposeRequest *request) {
    if (request->count <= 0)
        return COMPOSE_DONE;
    Studio *studio = calloc(1, sizeof *studio);
    if (!studio)
        return COMPOSE_NO_MEMORY;
    studio->request = request;
    studio->deadline = clock_seconds() + request->seconds;
    pthread_mutex_init(&studio->lock, NULL);
    pthread_cond_init(&studio->moved, NULL);
    const size_t room = request->memory / (2 * WORKER_MEMORY);
    parallel_run((int)MIN((size_t)request->threads, room), work, studio);
    const ComposeEnd end = studio->end;
    pthread_cond_destroy(&studio->moved);
    pthread_mutex_destroy(&studio->lock);
    problem_set_free(&studio->seen);
    free(studio);
    return end;
}
