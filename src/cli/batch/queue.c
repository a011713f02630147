#include "cli/batch/queue.h"

#include "cli/interrupt.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_SLOTS = 4096,
    SLOTS_A_WORKER = 512,
    LIGHT_BYTES = 3072, // a task that holds more counts against the budget, and is freed after use
    WAKE_INTERVAL = 64, // tasks added between looks for a sleeping worker
    CACHE_LINE = 64,
};

typedef struct {
    BatchTask task;
    size_t charge;
    atomic_bool is_done;
} QueueSlot;

// The counters only grow: removed <= claimed <= added. Padding parts those of different writers.
struct Queue {
    long capacity;
    size_t budget; // for heavy tasks; 0 while there are no workers
    atomic_bool is_closed;
    atomic_size_t charged;
    atomic_long awaited; // the task that the feeder sleeps for, or -1
    atomic_int sleepers;
    char padding_before_feeder[CACHE_LINE];
    atomic_long added, removed;
    char padding_before_workers[CACHE_LINE];
    atomic_long claimed;
    char padding_before_lock[CACHE_LINE];
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_results;
    QueueSlot slots[MAX_SLOTS]; // pages are touched only as slots are used
};

Queue *queue_new(void) {
    Queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return NULL;
    queue->capacity = 2;
    queue->awaited = -1;
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->has_work, NULL);
    pthread_cond_init(&queue->has_results, &monotonic);
    pthread_condattr_destroy(&monotonic);
    return queue;
}

void queue_free(Queue *queue) {
    for (long i = 0; i < MIN(queue->capacity, queue->added + 1); i++)
        task_free(&queue->slots[i].task);
    pthread_mutex_destroy(&queue->lock);
    pthread_cond_destroy(&queue->has_work);
    pthread_cond_destroy(&queue->has_results);
    free(queue);
}

void queue_widen(Queue *queue, int workers, size_t memory) {
    const long affordable = (long)(memory / 2 / (sizeof(QueueSlot) + LIGHT_BYTES));
    const long wanted = MIN((long)workers * SLOTS_A_WORKER, affordable);
    queue->capacity = MIN(MAX(wanted, 2L * workers), MAX_SLOTS);
    queue->budget = memory / 2;
}

static QueueSlot *slot_at(Queue *queue, long index) {
    return &queue->slots[index % queue->capacity];
}

long queue_length(const Queue *queue) {
    return queue->added - queue->removed;
}

static void charge_slot(Queue *queue, QueueSlot *slot) {
    const size_t weight = queue->budget ? task_weight(&slot->task) : 0;
    if (weight > MAX(slot->charge, LIGHT_BYTES)) {
        queue->charged += weight - slot->charge;
        slot->charge = weight;
    }
}

static void signal_all(Queue *queue, pthread_cond_t *condition) {
    // Passing through the lock is enough to order this after a sleeper's last look.
    pthread_mutex_lock(&queue->lock);
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(condition);
}

static void wake_workers(Queue *queue) {
    if (queue->sleepers > 0 && queue->claimed < queue->added)
        signal_all(queue, &queue->has_work);
}

BatchTask *queue_vacant(Queue *queue) {
    // Half the budget is left for the output of the tasks already read.
    const bool is_full =
        queue_length(queue) == queue->capacity || queue->charged > queue->budget / 2;
    return is_full ? NULL : &slot_at(queue, queue->added)->task;
}

void queue_add(Queue *queue) {
    QueueSlot *slot = slot_at(queue, queue->added);
    charge_slot(queue, slot);
    const bool is_heavy = slot->charge > 0;
    if (++queue->added % WAKE_INTERVAL == 0 || is_heavy)
        wake_workers(queue);
}

BatchTask *queue_finished(Queue *queue) {
    QueueSlot *slot = slot_at(queue, queue->removed);
    return slot->is_done ? &slot->task : NULL;
}

void queue_remove(Queue *queue) {
    QueueSlot *slot = slot_at(queue, queue->removed);
    if (slot->charge) {
        task_free(&slot->task);
        queue->charged -= slot->charge;
        slot->charge = 0;
    }
    atomic_store_explicit(&slot->is_done, false, memory_order_relaxed);
    queue->removed++;
}

void queue_wait(Queue *queue, double seconds) {
    wake_workers(queue);
    const long middle = queue->removed + queue_length(queue) / 2;
    const long awaited = slot_at(queue, middle)->is_done ? queue->removed : middle;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    const long nanoseconds = deadline.tv_nsec + (long)(seconds * 1e9);
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;

    pthread_mutex_lock(&queue->lock);
    queue->awaited = awaited;
    for (int failure = 0; !slot_at(queue, awaited)->is_done && !failure;)
        failure = pthread_cond_timedwait(&queue->has_results, &queue->lock, &deadline);
    queue->awaited = -1;
    pthread_mutex_unlock(&queue->lock);
}

void queue_close(Queue *queue) {
    queue->is_closed = true;
    signal_all(queue, &queue->has_work);
}

// When unwritten output has used up the budget, only the task that it waits behind may start.
static bool may_claim(const Queue *queue, long index) {
    return index < queue->added && (queue->charged <= queue->budget || index <= queue->removed);
}

bool queue_run_one(Queue *queue, Context *context) {
    long index = queue->claimed;
    do {
        if (!may_claim(queue, index) || interrupt_requested())
            return false;
    } while (!atomic_compare_exchange_weak(&queue->claimed, &index, index + 1));
    QueueSlot *slot = slot_at(queue, index);
    task_run(&slot->task, context);
    charge_slot(queue, slot);
    slot->is_done = true;
    if (queue->awaited == index)
        signal_all(queue, &queue->has_results);
    return true;
}

void queue_work(Queue *queue, Context *context) {
    while (!queue->is_closed && !interrupt_requested()) {
        if (queue_run_one(queue, context))
            continue;
        pthread_mutex_lock(&queue->lock);
        queue->sleepers++;
        while (!queue->is_closed && !may_claim(queue, queue->claimed))
            pthread_cond_wait(&queue->has_work, &queue->lock);
        queue->sleepers--;
        pthread_mutex_unlock(&queue->lock);
    }
}
