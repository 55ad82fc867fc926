// The VM's allocator. Past its limit it refuses, which Ruby sees as a NoMemoryError.
#include "base/heap.h"
#include "script/vm.h"

enum { RESERVE_MB = 64 };

// Bytes. The VM limits the depth of Ruby calls, but not of its own C functions, such as the join of a nested Array.
// They allocate as they go down, so they can be stopped here before the thread's stack runs out.
enum { MAX_STACK = 2 << 20 };

static bool is_too_deep(RgScriptMemory *account) {
    if (account->stack_top < (uintptr_t)__builtin_frame_address(0) + MAX_STACK) return false;
    account->ran_out_of_stack = true;
    return true;
}

void *rg_script_allocate(mrb_state *mrb, void *block, size_t size, void *memory) {
    (void)mrb;
    RgScriptMemory *account = memory;
    size_t old_size = block ? rg_heap_block_size(block) : 0, others = account->used - old_size;
    if (size == 0) {
        free(block);
        account->used = others;
        return NULL;
    }
    if (size > old_size && (size > account->limit || others > account->limit - size || is_too_deep(account)))
        return NULL;
    void *resized = realloc(block, size);
    if (resized) account->used = others + rg_heap_block_size(resized);
    return resized;
}

void rg_script_release_reserve(RgScriptMemory *memory) {
    memory->limit = (size_t)(RG_SCRIPT_MEMORY_MB + RESERVE_MB) << 20;
}
