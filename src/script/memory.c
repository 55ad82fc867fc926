// The VM's allocator. Past its limit it refuses, which Ruby sees as a NoMemoryError.
#include <malloc.h>

#include "script/vm.h"

enum { RESERVE_MB = 64 };

void *rg_script_allocate(mrb_state *mrb, void *block, size_t size, void *memory) {
    (void)mrb;
    RgScriptMemory *account = memory;
    size_t old_size = block ? malloc_usable_size(block) : 0, others = account->used - old_size;
    if (size == 0) {
        free(block);
        account->used = others;
        return NULL;
    }
    if (size > old_size && (size > account->limit || others > account->limit - size)) return NULL;
    void *resized = realloc(block, size);
    if (resized) account->used = others + malloc_usable_size(resized);
    return resized;
}

void rg_script_release_reserve(RgScriptMemory *memory) {
    memory->limit = (size_t)(RG_SCRIPT_MEMORY_MB + RESERVE_MB) << 20;
}
