#include "base/resources.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const char GROUP_ROOT[] = "/sys/fs/cgroup";

// What a searching thread reserves, mostly untouched: its stacks and its malloc arena.
#define THREAD_ADDRESS_SPACE (192 * MIB)

// The text is empty if the file cannot be read.
static void read_small_file(const char *path, char *text, size_t size) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    text[MAX(length, 0)] = '\0';
    if (fd >= 0)
        close(fd);
}

// A missing file, "max" and -1 all mean no limit, and give 0.
static uint64_t read_limit(const char *folder, const char *name, uint64_t *second) {
    char path[PATH_MAX + 32];
    char text[64];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    read_small_file(path, text, sizeof text);
    char *end = NULL;
    const long long first = strtoll(text, &end, 10);
    if (second)
        *second = strtoull(end, NULL, 10);
    return (uint64_t)MAX(first, 0);
}

static uint64_t tighter(uint64_t limit, uint64_t other) {
    return limit == 0 || (other != 0 && other < limit) ? other : limit;
}

static uint64_t memory_of_unified_group(const char *folder) {
    return tighter(read_limit(folder, "memory.max", NULL), read_limit(folder, "memory.high", NULL));
}

static uint64_t memory_of_old_group(const char *folder) {
    return read_limit(folder, "memory.limit_in_bytes", NULL);
}

static uint64_t cores_of_quota(uint64_t quota, uint64_t period) {
    return period == 0 ? 0 : (quota + period - 1) / period;
}

static uint64_t cores_of_unified_group(const char *folder) {
    uint64_t period = 0;
    const uint64_t quota = read_limit(folder, "cpu.max", &period);
    return cores_of_quota(quota, period);
}

static uint64_t cores_of_old_group(const char *folder) {
    const uint64_t quota = read_limit(folder, "cpu.cfs_quota_us", NULL);
    return quota == 0 ? 0 : cores_of_quota(quota, read_limit(folder, "cpu.cfs_period_us", NULL));
}

// A line of /proc/self/cgroup is "NUMBER:CONTROLLER,...:PATH"; version 2 lists no controller.
static const char *group_path(const char *membership, const char *controller) {
    const size_t length = strlen(controller);
    for (const char *at = strchr(membership, ':'); at; at = strchr(strchrnul(at, '\n'), ':')) {
        const char *path = strchr(at + 1, ':');
        for (const char *name = at + 1; path && name <= path; name += strcspn(name, ",:") + 1)
            if (strcspn(name, ",:") == length && strncmp(name, controller, length) == 0)
                return path + 1;
    }
    return NULL;
}

// A group is bound by all those above it. A container may show only the topmost.
static uint64_t tightest_above(const char *root, const char *membership, const char *controller,
                               uint64_t (*limit_of)(const char *folder)) {
    const char *path = group_path(membership, controller);
    if (!path)
        return 0;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s/%s%.*s", root, controller, (int)strcspn(path, "\n"),
                   path);
    const size_t top = strlen(root) + 1 + strlen(controller);
    uint64_t limit = 0;
    for (size_t end = strlen(folder); end >= top; end--) {
        if ((folder[end] == '/' || folder[end] == '\0') && (end == top || folder[end - 1] != '/')) {
            folder[end] = '\0';
            limit = tighter(limit, limit_of(folder));
        }
    }
    return limit;
}

uint64_t resources_group_memory(const char *root, const char *membership) {
    if (group_path(membership, "memory"))
        return tightest_above(root, membership, "memory", memory_of_old_group);
    return tightest_above(root, membership, "", memory_of_unified_group);
}

uint64_t resources_group_cores(const char *root, const char *membership) {
    if (group_path(membership, "cpu"))
        return tightest_above(root, membership, "cpu", cores_of_old_group);
    return tightest_above(root, membership, "", cores_of_unified_group);
}

static uint64_t own_group_limit(uint64_t (*limit_of)(const char *root, const char *membership)) {
    char membership[PATH_MAX];
    read_small_file("/proc/self/cgroup", membership, sizeof membership);
    return limit_of(GROUP_ROOT, membership);
}

static uint64_t soft_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ? 0 : limit.rlim_cur;
}

static uint64_t address_space(void) {
    return tighter(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
}

static int cores_allowed(void) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores <= 1 ? 1 : (int)tighter((uint64_t)cores, own_group_limit(resources_group_cores));
}

int resources_threads(int wanted) {
    const int threads = wanted > 0 ? wanted : cores_allowed();
    const uint64_t space = address_space();
    const uint64_t affordable = space ? MAX(space / 2 / THREAD_ADDRESS_SPACE, 1) : MAX_THREADS;
    return (int)tighter((uint64_t)threads, MIN(affordable, MAX_THREADS));
}

size_t resources_default_memory(void) {
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    limit = tighter(limit, own_group_limit(resources_group_memory));
    return (size_t)(tighter(limit, address_space()) / 2);
}
