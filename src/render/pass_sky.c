// The sky, drawn after the solid surfaces so that only the pixels they leave are shaded.
#include <stdio.h>

#include "render/frame.h"

static const float smallest_sun = 1.6F; // Degrees across. The real half degree is lost in a game's wide view.

void rg_pass_sky(RgFrame *frame, const RgView *view) {
    const RgEnvironment *environment = frame->environment;
    const RgTexture *panorama = &frame->sky->panorama;
    bool glows = frame->lights->sun_count && environment->sun_glow > 0;
    RgVec3 sun = frame->lights->suns[0].light;
    float pixel_angle = 2 * atanf(view->half_height) / (float)view->height;
    float texels_per_pixel = view->orthographic ? 1 : pixel_angle * (float)panorama->shape.width / (2 * GLM_PIf);
    RgVec4 uniforms[] = {{{environment->sky_intensity, log2f(fmaxf(texels_per_pixel, 1))}},
                         glms_vec4(glms_vec3_scale(sun, environment->sun_glow / (1 + glms_vec3_max(sun) / 3)),
                                   cosf(glm_rad(fmaxf(environment->shadow_softness, smallest_sun)) / 2))};
    char defines[96];
    snprintf(defines, sizeof defines, "#define SKY_PICTURE %d\n#define GLOW %d\n#define FOG %d\n", panorama->id != 0,
             glows, environment->fog_density > 0);
    if (panorama->id)
        rg_gpu_bind_texture(frame->gpu, 0, panorama,
                            (RgSampler){.edge_u = RG_EDGE_REPEAT, .levels = RG_LEVELS_NEAREST});
    rg_cover(frame, "sky.glsl", defines, uniforms, sizeof uniforms, (RgPipeline){.depth_test = true});
}
