#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rg_out_of_memory(size_t count, size_t size) {
    fprintf(stderr, "redgem: out of memory while asking for %zu items of %zu bytes\n", count, size);
    _Exit(1);
}

void *rg_alloc(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block) rg_out_of_memory(count, size);
    return block;
}

void *rg_resize(void *block, size_t count, size_t size) {
    void *resized = reallocarray(block, count ? count : 1, size ? size : 1);
    if (!resized) rg_out_of_memory(count, size);
    return resized;
}

char *rg_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(rg_alloc(size, 1), text, size);
}

char *rg_format_list(const char *format, va_list arguments) {
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) rg_out_of_memory(strlen(format), 1);
    return text;
}

char *rg_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rg_format_list(format, arguments);
    va_end(arguments);
    return text;
}
