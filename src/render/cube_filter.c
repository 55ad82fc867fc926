#include "gpu/draw.h"
#include "render/bindings.h"
#include "render/sky.h"

enum { MOST_TAPS = 64 };

// Mirrors the Filter block of cube_filter.glsl.
typedef struct {
    RgVec4 setup, taps[MOST_TAPS];
} FilterUniforms;

// Spreads taps over GGX's lobe. Each reads from the level whose texels are as large as its share of the lobe.
static FilterUniforms make_taps(float roughness, int wanted, int source_side) {
    FilterUniforms uniforms = {.taps = {{{0, 0, 1, 0}}}};
    float square = powf(roughness, 4), texel_angle = 4 * GLM_PIf / (6 * (float)source_side * (float)source_side),
          total = 0;
    float above_horizon = 1 / (1 + square); // The share of the lobe whose facets send light to the eye at all.
    int count = roughness > 0 ? wanted : 1;
    for (int i = 0; i < count && roughness > 0; i++) {
        float share = ((float)i + 0.5F) / (float)count * above_horizon, around = (float)i * 2.3999632F;
        float facet_squared = (1 - share) / (1 + (square - 1) * share), height = 2 * facet_squared - 1;
        float ring = sqrtf(fmaxf(1 - height * height, 0)), spread = 1 + (square - 1) * facet_squared;
        float tap_angle = 4 * GLM_PIf * spread * spread / square * above_horizon / (float)count;
        RgVec3 direction = rg_vec3(ring * cosf(around), ring * sinf(around), height);
        uniforms.taps[i] =
            glms_vec4(glms_vec3_scale(direction, height), fmaxf(0.5F * log2f(tap_angle / texel_angle), 0));
        total += height;
    }
    for (int i = 0; i < count && total > 0; i++)
        uniforms.taps[i] = glms_vec4(glms_vec3_divs(glms_vec3(uniforms.taps[i]), total), uniforms.taps[i].w);
    uniforms.setup.y = (float)count;
    return uniforms;
}

void rg_cube_filter(RgShaders *shaders, const RgTexture *sharp, const RgTexture *blurred, int face, int first_level,
                    int tap_count) {
    RgGpu *gpu = shaders->gpu;
    rg_gpu_bind_texture(gpu, 0, sharp, (RgSampler){.levels = RG_LEVELS_BLEND});
    for (int level = first_level; level < blurred->shape.levels; level++) {
        float roughness =
            1.5F - sqrtf(2.25F - 2 * (float)level / (float)(blurred->shape.levels - 1)); // rg_blur_share, undone.
        // The largest level has the most texels and the narrowest lobe.
        FilterUniforms uniforms = make_taps(roughness, level == 1 ? tap_count / 3 : tap_count, sharp->shape.width);
        uniforms.setup.x = (float)face;
        rg_gpu_target(gpu, &(RgTarget){.colors = {blurred}, .layer = face, .level = level});
        rg_gpu_bind_uniforms(gpu, RG_BLOCK_PASS, rg_gpu_stream(gpu, &uniforms, sizeof uniforms));
        rg_shader_cover(shaders, "cube_filter.glsl", "", (RgPipeline){0});
    }
}
