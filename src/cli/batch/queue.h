// The tasks between reading and writing: a ring that one thread, the feeder, fills and empties in
// order, while workers run the tasks in any order. Workers take one task at a time, so that a hard
// problem holds up no other; threads wake each other only once in many tasks.
#pragma once

#include "cli/batch/task.h"

typedef struct Queue Queue;

// With room for two tasks. NULL if out of memory.
Queue *queue_new(void);
void queue_free(Queue *queue);

// Widens the ring to keep `workers` busy within `memory` bytes. Once, before the third task.
void queue_widen(Queue *queue, int workers, size_t memory);

// The feeder's side.

// The task to fill next, or NULL while the queue is full; then adds it.
BatchTask *queue_vacant(Queue *queue);
void queue_add(Queue *queue);

// The oldest task if it has been run, else NULL; then removes it.
BatchTask *queue_finished(Queue *queue);
void queue_remove(Queue *queue);

// Tasks added and not yet removed.
long queue_length(const Queue *queue);

// Sleeps until a good part of the tasks have been run, or for `seconds`.
void queue_wait(Queue *queue, double seconds);

// Makes queue_work() return.
void queue_close(Queue *queue);

// The workers' side.

// Runs one task, if one is waiting.
bool queue_run_one(Queue *queue, Context *context);

// Runs tasks until the queue is closed or the user interrupts.
void queue_work(Queue *queue, Context *context);
