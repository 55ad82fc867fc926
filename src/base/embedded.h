// Files that the build puts inside the program (see cmake/embed.cmake), such as "shaders/sky.glsl".
#pragma once
#include <stddef.h>

typedef struct {
    const char *name;
    const char *data; // A zero byte follows the last one.
    const char *end;
} RgEmbeddedFile;

// A table of them ends with a NULL name. Returns NULL if it has no such file.
const RgEmbeddedFile *rg_embedded_find(const RgEmbeddedFile *table, const char *name);
