// Fills a buffer a part at a time, so that no one frame pays for all of it.
#pragma once
#include "gpu/gpu.h"

void rg_gpu_buffer_write(RgSlice buffer, size_t offset, const void *data, size_t size);
