#include "gpu/buffer_write.h"

#include "gpu/internal.h"

// Through a copy, since a buffer that could be written to might be kept in slower memory.
void rg_gpu_buffer_write(RgSlice buffer, size_t offset, const void *data, size_t size) {
    if (!size) return;
    RgSlice part = rg_gpu_buffer_create(data, size);
    glCopyNamedBufferSubData(part.buffer, buffer.buffer, 0, (GLintptr)(buffer.offset + offset), (GLsizeiptr)size);
    rg_gpu_buffer_destroy(&part);
}
