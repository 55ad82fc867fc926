// Heap memory. Running out ends the process, so callers check sizes that come from a file before they ask.
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RG_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#define RG_NEW(Type, count) ((Type *)rg_alloc((count), sizeof(Type)))

// Everything returned here is released with free().
__attribute__((returns_nonnull)) void *rg_alloc(size_t count, size_t size); // Zeroed.
__attribute__((returns_nonnull)) void *rg_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *rg_copy_text(const char *text);
__attribute__((returns_nonnull)) char *rg_format(const char *format, ...) RG_PRINTF(1, 2);
__attribute__((returns_nonnull)) char *rg_format_list(const char *format, va_list arguments) RG_PRINTF(1, 0);

__attribute__((noreturn)) void rg_out_of_memory(size_t count, size_t size); // Says so, and exits with 1.
