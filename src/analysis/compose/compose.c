// Attempts are numbered and seeded by their numbers. Threads take them as they come, and the
// results are accepted strictly in order.

#include "analysis/compose/compose.h"

#include "analysis/compose/grow.h"
#include "analysis/compose/mutation.h"
#include "analysis/compose/problem_set.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/resources.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    WINDOW = 256,       // how far the attempts may run ahead of the oldest unfinished one
    PATIENCE = 400,     // attempts in a row that give nothing new
    NODES_PER_PLY = 40, // mates here are mostly known already, and failures are what takes time
    PLAIN_ODDS = 8,     // with few pieces, one in so many plain problems is kept
    IDEA_SHARE = 24,    // an idea may return once in so many problems,
    IDEAS_PER_PLY = 6,  // or in fewer if they are short, and so have few ideas
    IDEA_PATIENCE = 6,  // attempts in a row that give nothing, after which any idea will do
    IDEA_SLOTS = 4096,
};

// Fixed, since what a search finds within a number of nodes depends on its table.
#define WORKER_MEMORY (2 * MIB)

typedef struct {
    bool is_finished, succeeded;
    Draft problem;
} Outcome;

typedef struct {
    const ComposeRequest *request;
    pthread_mutex_t lock;
    pthread_cond_t moved;
    long begun, accepted, last_fruitful; // numbers of attempts
    int count;
    double deadline;
    ProblemSet seen;
    int idea_uses[IDEA_SLOTS];
    ComposeEnd end;
    atomic_bool is_over;
    Outcome attempts[WINDOW];
} ComposeRun;

static void end_with(ComposeRun *run, ComposeEnd end) {
    if (!run->is_over)
        run->end = end;
    run->is_over = true;
}

static void accept(ComposeRun *run, const Draft *problem) {
    const ComposeRequest *request = run->request;
    int *uses = &run->idea_uses[mix64(problem->style.idea) % IDEA_SLOTS];
    const int share = MIN(IDEA_SHARE, IDEAS_PER_PLY * request->plies);
    if (*uses > run->count / share && run->accepted - run->last_fruitful <= IDEA_PATIENCE)
        return;
    ProblemMatch match;
    if (!problem_set_add(&run->seen, &problem->pos, SENTE, &match)) {
        end_with(run, COMPOSE_NO_MEMORY);
        return;
    }
    if (!match.is_new)
        return;
    ++*uses;
    run->last_fruitful = run->accepted;
    run->deadline = clock_seconds() + request->seconds;
    if (!request->on_problem(problem, request->context))
        end_with(run, COMPOSE_STOPPED);
    if (++run->count == request->count)
        end_with(run, COMPOSE_DONE);
}

static void accept_finished(ComposeRun *run) {
    while (!run->is_over && run->attempts[run->accepted % WINDOW].is_finished) {
        Outcome *attempt = &run->attempts[run->accepted++ % WINDOW];
        attempt->is_finished = false;
        if (attempt->succeeded)
            accept(run, &attempt->problem);
        if (run->accepted - run->last_fruitful >= PATIENCE)
            end_with(run, COMPOSE_BARREN);
    }
}

// Called often during an attempt. Returns whether the work is over.
static bool is_over(void *argument) {
    ComposeRun *run = argument;
    const ComposeRequest *request = run->request;
    const bool is_stopped = request->stop && atomic_load(request->stop);
    if (is_stopped || request->seconds > 0) {
        pthread_mutex_lock(&run->lock);
        if (is_stopped || clock_seconds() > run->deadline)
            end_with(run, is_stopped ? COMPOSE_STOPPED : COMPOSE_TIMED_OUT);
        pthread_mutex_unlock(&run->lock);
    }
    return run->is_over;
}

static bool make(Vetter *vetter, const ComposeRequest *request, long number, Draft *problem) {
    const uint64_t seed =
        mix64(mix64(mix64(request->seed) + (uint64_t)request->plies) + (uint64_t)number);
    if (!problem_grow(vetter, request->rules, request->plies, seed, problem))
        return false;
    return !style_is_plain(&problem->style, problem->plies) ||
           (has_few_pieces(request->rules) && seed % PLAIN_ODDS == 0);
}

static void work(void *argument, int worker) {
    (void)worker;
    ComposeRun *run = argument;
    Vetter vetter = {solver_new(WORKER_MEMORY, 1), NODES_PER_PLY, is_over, .context = run};
    vetter.failed = !vetter.solver;
    pthread_mutex_lock(&run->lock);
    while (!run->is_over && !vetter.failed) {
        if (run->begun - run->accepted == WINDOW) {
            pthread_cond_wait(&run->moved, &run->lock);
            continue;
        }
        const long number = run->begun++;
        Outcome *attempt = &run->attempts[number % WINDOW];
        pthread_mutex_unlock(&run->lock);
        attempt->succeeded = make(&vetter, run->request, number, &attempt->problem);
        pthread_mutex_lock(&run->lock);
        attempt->is_finished = !vetter.failed;
        accept_finished(run);
        pthread_cond_broadcast(&run->moved);
    }
    end_with(run, COMPOSE_NO_MEMORY);
    pthread_cond_broadcast(&run->moved);
    pthread_mutex_unlock(&run->lock);
    vetter_free(&vetter);
    solver_free(vetter.solver);
}

ComposeEnd compose_run(const ComposeRequest *request) {
    if (request->count <= 0)
        return COMPOSE_DONE;
    ComposeRun *run = calloc(1, sizeof *run);
    if (!run)
        return COMPOSE_NO_MEMORY;
    run->request = request;
    run->deadline = clock_seconds() + request->seconds;
    pthread_mutex_init(&run->lock, NULL);
    pthread_cond_init(&run->moved, NULL);
    const size_t room = request->memory / (2 * WORKER_MEMORY);
    parallel_run((int)MIN((size_t)request->threads, room), work, run);
    const ComposeEnd end = run->end;
    pthread_cond_destroy(&run->moved);
    pthread_mutex_destroy(&run->lock);
    problem_set_free(&run->seen);
    free(run);
    return end;
}
