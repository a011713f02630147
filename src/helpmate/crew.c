#include "helpmate/crew.h"

#include "base/parallel.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CACHE_LINE = 64, SPINS_BEFORE_YIELD = 4000, SPINS_BEFORE_SLEEP = 6000 };

typedef struct {
    Crew *crew;
    pthread_t thread;
} Member;

// Batches are numbered on from loop to loop. So whoever takes one knows that its loop is still the
// present one, and a loop never waits for a thread that took none.
struct Crew {
    CrewWork *work;
    size_t count, batch;
    uint64_t first;
    _Atomic uint64_t offered, taken;
    char apart[CACHE_LINE];
    _Atomic uint64_t finished;
    char apart_too[CACHE_LINE];

    void *argument;
    atomic_bool is_dismissed;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    int size;
    Member members[];
};

static bool work_while_offered(Crew *crew, int worker) {
    uint64_t done = 0;
    for (uint64_t number = atomic_load(&crew->taken); number < atomic_load(&crew->offered);) {
        if (!atomic_compare_exchange_weak(&crew->taken, &number, number + 1))
            continue;
        const size_t begin = (size_t)(number - crew->first) * crew->batch;
        crew->work(crew->argument, worker, begin, MIN(begin + crew->batch, crew->count));
        done++;
        number = atomic_load(&crew->taken);
    }
    if (done > 0)
        atomic_fetch_add(&crew->finished, done);
    return done > 0;
}

static void sleep_until_offered(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    atomic_fetch_add(&crew->sleepers, 1);
    if (atomic_load(&crew->taken) == atomic_load(&crew->offered) &&
        !atomic_load(&crew->is_dismissed))
        pthread_cond_wait(&crew->wake, &crew->lock);
    atomic_fetch_sub(&crew->sleepers, 1);
    pthread_mutex_unlock(&crew->lock);
}

static void wake_all(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->wake);
    pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *argument) {
    const Member *member = argument;
    Crew *crew = member->crew;
    for (int spins = 0; !atomic_load(&crew->is_dismissed); spins++) {
        if (work_while_offered(crew, (int)(member - crew->members))) {
            spins = 0;
        } else if (spins > SPINS_BEFORE_SLEEP) {
            sleep_until_offered(crew);
            spins = 0;
        } else if (spins > SPINS_BEFORE_YIELD) {
            sched_yield();
        }
    }
    return NULL;
}

Crew *crew_new(int threads, void *argument) {
    Crew *crew = calloc(1, sizeof *crew + (size_t)threads * sizeof(Member));
    if (!crew)
        return NULL;
    crew->argument = argument;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->wake, NULL);
    for (crew->size = 1; crew->size < threads; crew->size++) {
        Member *member = &crew->members[crew->size];
        member->crew = crew;
        if (!thread_start(&member->thread, serve, member))
            break;
    }
    return crew;
}

void crew_free(Crew *crew) {
    if (!crew)
        return;
    atomic_store(&crew->is_dismissed, true);
    wake_all(crew);
    for (int i = 1; i < crew->size; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->wake);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void crew_run(Crew *crew, CrewWork *work, size_t count, size_t batch) {
    crew->work = work;
    crew->count = count;
    crew->batch = batch;
    crew->first = atomic_load(&crew->offered);
    const uint64_t end = crew->first + (count + batch - 1) / batch;
    atomic_store(&crew->offered, end);
    if (atomic_load(&crew->sleepers) > 0)
        wake_all(crew);
    work_while_offered(crew, 0);
    for (unsigned spins = 0; atomic_load(&crew->finished) < end; spins++)
        if (spins > SPINS_BEFORE_YIELD)
            sched_yield();
}
