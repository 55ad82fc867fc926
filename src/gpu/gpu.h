// The graphics card, through OpenGL 4.5. Needs a current context, and stays on its thread.
// Pictures have their origin at the bottom left, and depth runs from 1 at the near plane to 0 at the far one.
#pragma once
#include "base/error.h"

typedef struct RgGpu RgGpu;

typedef struct {
    const char *name;
    bool software; // It draws on the processor.
    int max_samples, max_texture_side;
} RgGpuInfo;

RgGpu *rg_gpu_create(RgError *err);
void rg_gpu_destroy(RgGpu *gpu); // Ignores NULL.
const RgGpuInfo *rg_gpu_info(const RgGpu *gpu);

typedef struct {
    const char *name;
    double total_ms;
} RgPassTime;

typedef struct {
    uint64_t draw_calls, triangles; // In the last frame.
    RgPassTime passes[32];
    uint32_t pass_count, timed_frames;
} RgGpuStats;

// A `timed` frame measures its passes, and its end waits for the card.
void rg_gpu_begin_frame(RgGpu *gpu, bool timed);
// The work since the last mark counts toward `pass`, a text that lives for ever.
void rg_gpu_mark(RgGpu *gpu, const char *pass);
void rg_gpu_end_frame(RgGpu *gpu);
const RgGpuStats *rg_gpu_stats(const RgGpu *gpu);

// A range of a buffer. All zeroes is none.
typedef struct {
    uint32_t buffer;
    size_t offset, size;
} RgSlice;

RgSlice rg_gpu_buffer_create(const void *data, size_t size); // `data` may be NULL.
void rg_gpu_buffer_destroy(RgSlice *buffer);
// Room that lasts for this frame. Write to `*memory`, and do not read it, before the draw that uses it.
RgSlice rg_gpu_stream_room(RgGpu *gpu, size_t size, void **memory);
RgSlice rg_gpu_stream(RgGpu *gpu, const void *data, size_t size);
