#include "helpmate/block.h"

#include "base/pages.h"

#include <string.h>

enum { LEAST_BYTES = 16 << 10 };

bool block_take(Block *block, Allowance *allowance, size_t bytes) {
    size_t left = atomic_load(allowance);
    do {
        if (left < bytes)
            return false;
    } while (!atomic_compare_exchange_weak(allowance, &left, left - bytes));
    block->items = pages_reserve(bytes);
    if (!block->items) {
        atomic_fetch_add(allowance, bytes);
        return false;
    }
    block->bytes = bytes;
    return true;
}

bool block_grow(Block *block, Allowance *allowance, size_t bytes, size_t kept) {
    if (kept == 0)
        block_free(block, allowance);
    Block larger = {0};
    if (!block_take(&larger, allowance, MAX(bytes + bytes / 2, LEAST_BYTES)) &&
        !block_take(&larger, allowance, bytes + bytes / 16))
        return false;
    if (kept > 0)
        memcpy(larger.items, block->items, kept);
    block_free(block, allowance);
    *block = larger;
    return true;
}

void block_free(Block *block, Allowance *allowance) {
    pages_free(block->items, block->bytes);
    atomic_fetch_add(allowance, block->bytes);
    *block = (Block){0};
}
