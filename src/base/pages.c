#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *pages_reserve(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void pages_free(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}

void pages_release(void *pages, size_t bytes) {
    madvise(pages, bytes, MADV_DONTNEED);
}

void pages_prefer_huge(void *pages, size_t bytes) {
    if (bytes >= HUGE_PAGE)
        madvise(pages, bytes, MADV_HUGEPAGE);
}

void *pages_at_huge_boundary(void *address) {
    return (char *)address + (-(uintptr_t)address % HUGE_PAGE);
}
