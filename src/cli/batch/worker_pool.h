// The worker threads of a batch, each with its own context and its share of the memory.
#pragma once

#include "cli/batch/queue.h"

typedef struct Worker Worker;

// Starts as {0}.
typedef struct {
    Worker *workers;
    int count;
} WorkerPool;

// Starts up to `count` copies of `model`, which split `memory` and `threads` between them. Fewer
// start, or none, if the memory or the system allows no more.
void worker_pool_start(WorkerPool *pool, Queue *queue, const Context *model, int count,
                       size_t memory, int threads);

// Closes the queue, and waits for the tasks in hand.
void worker_pool_stop(WorkerPool *pool, Queue *queue);
