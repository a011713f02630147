// base/pages.h without mmap(). WebAssembly's memory only grows; what it gains is zero, and costs
// nothing until it is touched. Emscripten's mmap() would touch it all.
#include "base/pages.h"

#include <string.h>
#include <unistd.h>

enum { ALIGNMENT = 4096 };

// Lies just before the pages that it describes.
typedef struct Block {
    size_t bytes;
    struct Block *next_free;
} Block;

static Block *free_blocks; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static Block *take_free_block(size_t bytes) {
    Block **best = NULL;
    for (Block **link = &free_blocks; *link; link = &(*link)->next_free)
        if ((*link)->bytes >= bytes && (!best || (*link)->bytes < (*best)->bytes))
            best = link;
    Block *block = best ? *best : NULL;
    if (block)
        *best = block->next_free;
    return block;
}

void *pages_reserve(size_t bytes) {
    Block *block = take_free_block(bytes);
    if (block) {
        pages_release(block + 1, bytes);
        return block + 1;
    }
    const size_t padding = 2 * (size_t)ALIGNMENT;
    if (bytes > INTPTR_MAX - padding - ALIGNMENT)
        return NULL;
    char *pages = sbrk((intptr_t)(bytes - bytes % ALIGNMENT + padding + ALIGNMENT));
    if ((intptr_t)pages == -1)
        return NULL;
    pages += padding - (uintptr_t)pages % ALIGNMENT;
    ((Block *)pages)[-1].bytes = bytes;
    return pages;
}

void pages_free(void *pages, size_t bytes) {
    (void)bytes;
    if (!pages)
        return;
    Block *block = (Block *)pages - 1;
    block->next_free = free_blocks;
    free_blocks = block;
}

// Nothing can be given back, but a page that is only read stays free of cost.
void pages_release(void *pages, size_t bytes) {
    for (char *page = pages, *end = page + bytes; page < end; page += ALIGNMENT) {
        const size_t size = MIN((size_t)(end - page), (size_t)ALIGNMENT);
        char seen = 0;
        for (size_t i = 0; i < size; i++)
            seen = (char)(seen | page[i]);
        if (seen)
            memset(page, 0, size);
    }
}

void pages_prefer_huge(void *pages, size_t bytes) {
    (void)pages, (void)bytes;
}

// There are no huge pages.
void *pages_at_huge_boundary(void *address) {
    return (char *)address + (-(uintptr_t)address % ALIGNMENT);
}
