// For tests that watch a process with a real OpenGL context for growth. One file of a program includes it.
#pragma once
#include <epoxy/gl.h>
#include <stdlib.h>

#include "base/heap.h"

// Call before a display opens. Whenever llvmpipe's threads fall further behind than before, it keeps 64 KB or more for
// the work in flight, which would look like a leak on a busy machine.
static inline void draw_without_threads(void) {
    setenv("LP_NUM_THREADS", "0", 1);
}

static inline size_t heap_bytes(void) {
#ifdef __SANITIZE_ADDRESS__
    size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)
    return __sanitizer_get_current_allocated_bytes();
#else
    return rg_heap_in_use();
#endif
}

static inline uint32_t card_objects(void) {
    uint32_t count = 0;
    for (GLuint name = 1; name < 50000; name++)
        count += glIsTexture(name) + glIsBuffer(name) + glIsProgram(name) + glIsShader(name) + glIsVertexArray(name);
    return count;
}
