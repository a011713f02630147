#include "base/parallel.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    ParallelWork *work;
    void *argument;
    int number;
    pthread_t thread;
} Worker;

static void *run_worker(void *argument) {
    const Worker *worker = argument;
    worker->work(worker->argument, worker->number);
    return NULL;
}

void parallel_run(int count, ParallelWork *work, void *argument) {
    Worker *workers = count > 1 ? calloc((size_t)count, sizeof *workers) : NULL;
    int started = 1;
    for (; workers && started < count; started++) {
        Worker *worker = &workers[started];
        *worker = (Worker){work, argument, .number = started};
        if (pthread_create(&worker->thread, NULL, run_worker, worker) != 0)
            break;
    }
    work(argument, 0);
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
}
