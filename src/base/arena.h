// Memory that is released all at once. All zeroes is an empty arena.
#pragma once
#include "base/memory.h"

typedef struct RgArenaBlock RgArenaBlock;
typedef struct {
    RgArenaBlock *newest;
} RgArena;

#define RG_ARENA_NEW(arena, Type, count) ((Type *)rg_arena_alloc((arena), (count), sizeof(Type)))

__attribute__((returns_nonnull)) void *rg_arena_alloc(RgArena *arena, size_t count, size_t size); // Zeroed, 16-aligned.
char *rg_arena_copy_text(RgArena *arena, const char *text);
void rg_arena_free(RgArena *arena); // Leaves it empty and usable.
