#include "base/parallel.h"

#include "base/language.h"

#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct {
    void *(*run)(void *);
    void *argument;
    Language language;
} ThreadStart;

static void *run_in_language(void *argument) {
    const ThreadStart start = *(ThreadStart *)argument;
    free(argument);
    language_use(start.language);
    return start.run(start.argument);
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    ThreadStart *start = malloc(sizeof *start);
    if (start)
        *start = (ThreadStart){run, argument, language_in_use()};
    const bool started = start && pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_create(thread, &attributes, run_in_language, start) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        free(start);
    return started;
}

typedef struct {
    ParallelWork *work;
    void *argument;
    int number;
    pthread_t thread;
} ParallelThread;

static void *run_worker(void *argument) {
    const ParallelThread *worker = argument;
    worker->work(worker->argument, worker->number);
    return NULL;
}

void parallel_run(int count, ParallelWork *work, void *argument) {
    ParallelThread *workers = count > 1 ? calloc((size_t)count, sizeof *workers) : NULL;
    int started = 1;
    for (; workers && started < count; started++) {
        ParallelThread *worker = &workers[started];
        *worker = (ParallelThread){work, argument, .number = started};
        if (!thread_start(&worker->thread, run_worker, worker))
            break;
    }
    work(argument, 0);
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
}
