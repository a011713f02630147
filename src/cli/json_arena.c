#include "cli/json_arena.h"

#include "format/json.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// Enough for a game of a thousand plies. What does not fit comes from malloc, as does all that a
// second thread asks for meanwhile.
enum { ARENA_BYTES = 2 << 20, GRAIN = alignof(max_align_t) };

static alignas(max_align_t) char arena[ARENA_BYTES];
static atomic_flag is_taken = ATOMIC_FLAG_INIT;

// A thread holds the arena for as long as it has blocks in it.
static _Thread_local size_t used, blocks;

static void *allocate(size_t size) {
    if (size >= ARENA_BYTES - used || (blocks == 0 && atomic_flag_test_and_set(&is_taken)))
        return malloc(size);
    void *block = arena + used;
    used += (size + GRAIN) / GRAIN * GRAIN;
    blocks++;
    return block;
}

static void release(void *block) {
    if ((uintptr_t)block - (uintptr_t)arena >= ARENA_BYTES) {
        free(block);
    } else if (--blocks == 0) {
        used = 0;
        atomic_flag_clear(&is_taken);
    }
}

void json_arena_install(void) {
    json_use_allocator(allocate, release);
}
