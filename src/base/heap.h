// What the C library's allocator knows of its blocks.
#pragma once
#include <stddef.h>

size_t rg_heap_block_size(void *block); // At least what was asked for.
size_t rg_heap_in_use(void);            // Bytes, of every thread and library. 0 under a sanitizer.
