// What this process may use, given the machine, its rlimits, its CPU affinity and its container.
#pragma once

#include "base/common.h"

#define MIB ((size_t)1 << 20)

// At least 1. Reads a few small files, so ask only when threads are wanted.
int resources_cores(void);

// Bytes that are safe to take by default: half the tightest limit. Likewise reads files.
size_t resources_default_memory(void);

// The limits of the control groups mounted at `root`, for a process whose /proc/self/cgroup reads
// `membership`; 0 if there is none.
uint64_t resources_group_memory(const char *root, const char *membership);
uint64_t resources_group_cores(const char *root, const char *membership);
