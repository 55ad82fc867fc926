// Choosing what to draw to, and drawing.
#pragma once
#include "gpu/program.h"
#include "gpu/texture.h"

typedef struct {
    int x, y, width, height;
} RgRect;

typedef struct {
    const RgTexture *colors[2], *depth; // Each may be NULL.
    int layer;                          // Of an array or a cube, for each attachment that is one.
    int level;
    RgRect viewport;               // No width selects all of it.
    bool clear_color, clear_depth; // To zero, which for depth is the far plane.
} RgTarget;

void rg_gpu_target(RgGpu *gpu, const RgTarget *target);
// Copies the first color or the depth to a texture of the same size, averaging any samples. Choose a target again
// after.
void rg_gpu_copy(RgGpu *gpu, const RgTexture *from, const RgTexture *to);
void rg_gpu_copy_to_window(RgGpu *gpu, const RgTexture *from);

typedef enum { RG_CULL_NONE, RG_CULL_BACK, RG_CULL_FRONT } RgCull;
typedef enum { RG_BLEND_NONE, RG_BLEND_OVER, RG_BLEND_ADD } RgBlend; // OVER takes color multiplied by alpha.

typedef enum { RG_DEPTH_NO_FARTHER, RG_DEPTH_SAME, RG_DEPTH_FARTHER } RgDepthRule; // What passes, against the stored.

typedef struct {
    RgProgram program;
    RgProgram fragment; // If `program` is a vertex half.
    RgCull cull;
    RgBlend blend;
    bool clockwise; // Front faces wind this way, as on a mirrored mesh.
    bool depth_test, depth_write;
    RgDepthRule depth_rule;
    bool depth_clamp; // Flattens what is nearer than the near plane onto it.
    bool alpha_to_coverage;
} RgPipeline;

void rg_gpu_use(RgGpu *gpu, const RgPipeline *pipeline);
void rg_gpu_bind_uniforms(RgGpu *gpu, int binding, RgSlice slice);

typedef enum { RG_FLOATS, RG_UNIT_BYTES, RG_SHORTS } RgAttributeType; // SHORTS are unsigned, and arrive as floats.

enum { RG_MAX_ATTRIBUTES = 16 };

// Where each of a shader's inputs lies. An input of no width is absent, and reads as ones.
typedef struct {
    struct {
        uint8_t width, type, offset;
        bool per_instance;
    } attributes[RG_MAX_ATTRIBUTES];
    uint8_t vertex_stride, instance_stride;
} RgLayout;

typedef enum { RG_DRAW_TRIANGLES, RG_DRAW_LINES, RG_DRAW_POINTS } RgDrawMode;

typedef struct {
    RgDrawMode mode;
    const RgLayout *layout; // NULL if the shader has no inputs.
    RgSlice vertices, instances;
    RgSlice indices; // 32 bits each. None draws the vertices in order.
    uint32_t count;
    uint32_t first_instance, instance_count; // A count of 0 selects 1.
} RgDraw;

void rg_gpu_draw(RgGpu *gpu, const RgDraw *draw);
// Runs one group of a compute program, with `output` as its storage block 0, for later draws to read as uniforms.
void rg_gpu_compute(RgGpu *gpu, RgProgram program, RgSlice output);
