// What this process may use, given the machine, its rlimits, its CPU affinity and its container.
#pragma once

#include "base/common.h"

#define MIB ((size_t)1 << 20)

enum { MAX_THREADS = 1024 };

// The threads wanted or, given 0, one for each core, which takes reading a few small files. Fewer
// if the address space is short, and at least 1.
int resources_threads(int wanted);

// Bytes that are safe to take by default: half the tightest limit. Likewise reads files.
size_t resources_default_memory(void);

// The limits of the control groups mounted at `root`, for a process whose /proc/self/cgroup reads
// `membership`; 0 if there is none.
uint64_t resources_group_memory(const char *root, const char *membership);
uint64_t resources_group_cores(const char *root, const char *membership);
