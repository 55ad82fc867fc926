#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64 * 1024, ALIGNMENT = 16 };

struct RgArenaBlock {
    RgArenaBlock *older;
    size_t used, size;
    alignas(ALIGNMENT) unsigned char bytes[];
};

void *rg_arena_alloc(RgArena *arena, size_t count, size_t size) {
    size_t bytes;
    // An impossible size goes on to rg_alloc, which reports it.
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) bytes = SIZE_MAX / 2;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    RgArenaBlock *block = arena->newest;
    if (!block || block->size - block->used < bytes) {
        bool alone = bytes > BLOCK_BYTES / 4;
        block = rg_alloc(1, sizeof *block + (alone ? bytes : BLOCK_BYTES));
        block->size = alone ? bytes : BLOCK_BYTES;
        // A large item goes behind the newest block, whose spare room then stays in use.
        RgArenaBlock **link = alone && arena->newest ? &arena->newest->older : &arena->newest;
        block->older = *link;
        *link = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *rg_arena_copy_text(RgArena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(rg_arena_alloc(arena, size, 1), text, size);
}

void rg_arena_free(RgArena *arena) {
    while (arena->newest) {
        RgArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
