// Threads that share one loop after another. A level of a long work takes some microseconds, so
// they wait for the next by spinning, and sleep only when none comes.
#pragma once

#include "base/common.h"

typedef struct Crew Crew;
typedef void CrewWork(void *argument, int worker, size_t begin, size_t end);

// Starts workers 1 to `threads` - 1, or as many as can be had. NULL if out of memory.
Crew *crew_new(int threads, void *argument);
void crew_free(Crew *crew);

// Covers the items from 0 to `count`, `batch` at a time. The caller is worker 0.
void crew_run(Crew *crew, CrewWork *work, size_t count, size_t batch);
