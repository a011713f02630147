#include "cli/batch/worker_pool.h"

#include "base/resources.h"
#include "cli/interrupt.h"

#include <stdlib.h>

// A worker's stack, buffers and line, and the least that is worth giving to its table.
#define WORKER_OVERHEAD (MIB / 4)
#define MIN_WORKER_MEMORY (2 * MIB)

struct Worker {
    Context context;
    Queue *queue;
    pthread_t thread;
    char padding[64]; // keeps the next worker's context off this cache line
};

static void *work(void *argument) {
    Worker *worker = argument;
    queue_work(worker->queue, &worker->context);
    context_free(&worker->context);
    return NULL;
}

void worker_pool_start(WorkerPool *pool, Queue *queue, const Context *model, int count,
                       size_t memory, int threads) {
    count = (int)MIN((size_t)count, memory / MIN_WORKER_MEMORY);
    pool->workers = count > 1 ? calloc((size_t)count, sizeof(Worker)) : NULL;
    for (int i = 0; pool->workers && i < count; i++) {
        Worker *worker = &pool->workers[i];
        worker->queue = queue;
        worker->context = (Context){.operation = model->operation,
                                    .options = model->options,
                                    .front_end = model->front_end,
                                    .stop = model->stop,
                                    .state = model->state,
                                    .memory = memory / (size_t)count - WORKER_OVERHEAD,
                                    .threads = threads / count + (i < threads % count)};
        if (!interrupt_start_thread(&worker->thread, work, worker))
            break;
        pool->count++;
    }
}

void worker_pool_stop(WorkerPool *pool, Queue *queue) {
    queue_close(queue);
    for (int i = 0; i < pool->count; i++)
        pthread_join(pool->workers[i].thread, NULL);
    free(pool->workers);
    *pool = (WorkerPool){0};
}
