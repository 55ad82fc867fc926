#include "base/heap.h"

#include <malloc.h>

size_t rg_heap_block_size(void *block) {
    return malloc_usable_size(block);
}

size_t rg_heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
