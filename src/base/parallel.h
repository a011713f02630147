// Running one function on several threads.
#pragma once

#include <pthread.h>
#include <stdbool.h>

// pthread_create(), with the caller's language, and a stack of the same size everywhere: musl's
// default is too small for us.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

typedef void ParallelWork(void *argument, int worker);

// Calls `work` with each worker number below `count`, 0 on the calling thread, and waits for all.
// A worker whose thread cannot be started is left out, so they should draw on a common queue.
void parallel_run(int count, ParallelWork *work, void *argument);
