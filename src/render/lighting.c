// Gathers the suns, the sky, the lamps, their shadows and the capture into what a color pass reads.
#include "render/frame.h"

// Mirrors the Lighting block of lighting.glsl.
typedef struct {
    RgVec4 sun_toward[RG_MAX_SUNS], sun_light[RG_MAX_SUNS];
    RgVec4 sky_terms[RG_HARMONIC_TERMS], sky_colors[3], sky, fog;
    RgVec4 to_sun[3], cascades[RG_MAX_CASCADES], sun_shadow;
    RgVec4 cluster_scale, capture_place, effects;
} LightingUniforms;

void rg_lighting_follow_probes(RgFrame *frame, RgPoint eye) {
    RgVec3 suns = glms_vec3_zero();
    for (int i = 0; i < frame->lights->sun_count; i++) suns = glms_vec3_add(suns, frame->lights->suns[i].light);
    RgLightSources sources = rg_light_sources(&frame->sky->light, frame->environment, suns);
    rg_probe_atlas_update(frame->probes, frame->gpu,
                          frame->environment->baked_light ? rg_light_volumes(frame->world) : &(RgLightVolumes){0},
                          &sources, eye);
}

RgPassFeatures rg_lighting_features(const RgFrame *frame, const RgLighting *lighting) {
    const RgEnvironment *environment = frame->environment;
    int cascades = lighting->sun_shadows->cascade_count;
    return (RgPassFeatures){.stage = RG_STAGE_COLOR,
                            .suns = (uint8_t)frame->lights->sun_count,
                            .cascades = (uint8_t)cascades,
                            .baked = (uint8_t)(frame->probes->shown_count < 2 ? frame->probes->shown_count : 2),
                            .soft_shadows = cascades && environment->shadow_softness > 0,
                            .lamps = frame->lights->any_lamp,
                            .spots = frame->lights->any_spot,
                            .lamp_shadows = lighting->lamp_shadows->slot_count > 0,
                            .occlusion = environment->ambient_occlusion > 0,
                            .capture = environment->reflections > 0,
                            .sky_picture = frame->sky->panorama.id,
                            .fog = environment->fog_density > 0,
                            .wind = environment->wind > 0};
}

static void fill_sun_shadows(LightingUniforms *uniforms, const RgSunShadows *shadows, const RgEnvironment *environment,
                             RgPoint origin) {
    RgPoint eye = rg_in_sun_axes(shadows, origin);
    for (int i = 0; i < 3; i++) uniforms->to_sun[i] = glms_vec4(shadows->to_sun.col[i], 0);
    for (int i = 0; i < shadows->cascade_count; i++)
        uniforms->cascades[i] = glms_vec4(rg_point_sub(shadows->centers[i], eye), 1 / shadows->widths[i]);
    uniforms->sun_shadow =
        (RgVec4){{environment->shadows, shadows->reach, tanf(glm_rad(environment->shadow_softness) / 2),
                  1 / (float)shadows->maps.shape.width}};
}

// Close probes hold most of a crease's shade already. Some is kept for what moves, which they do not know of.
static float occlusion_strength(const RgFrame *frame) {
    float left = frame->probes->shown_count ? fminf(0.3F + 0.35F * frame->probes->spacing, 1) : 1;
    return frame->environment->ambient_occlusion * left;
}

static LightingUniforms uniforms_for(const RgFrame *frame, const RgLighting *lighting, const RgView *view) {
    const RgEnvironment *environment = frame->environment;
    LightingUniforms uniforms = {0};
    for (int i = 0; i < frame->lights->sun_count; i++) {
        uniforms.sun_toward[i] = glms_vec4(frame->lights->suns[i].toward, 0);
        uniforms.sun_light[i] = glms_vec4(frame->lights->suns[i].light, 0);
    }
    RgMat3 colors = rg_sky_colors(&frame->sky->light, environment);
    float angle = glm_rad(environment->sky_rotation);
    rg_sky_ambient(&frame->sky->light, environment, uniforms.sky_terms);
    for (int i = 0; i < 3; i++) uniforms.sky_colors[i] = glms_vec4(colors.col[i], 0);
    uniforms.sky = (RgVec4){{cosf(angle), sinf(angle), RG_SKY_CUBE_LEVELS - 1, environment->ambient}};
    uniforms.fog = glms_vec4(environment->fog_color.x < 0 ? glms_mat3_mulv(colors, frame->sky->light.horizon)
                                                          : environment->fog_color,
                             environment->fog_density);
    if (lighting->sun_shadows->cascade_count)
        fill_sun_shadows(&uniforms, lighting->sun_shadows, environment, view->origin);
    if (!lighting->is_capture && lighting->capture->weight > 0)
        uniforms.capture_place = glms_vec4(rg_point_sub(lighting->capture->place, view->origin),
                                           lighting->capture->weight * environment->reflections);
    uniforms.effects = (RgVec4){{lighting->is_capture ? 0 : occlusion_strength(frame), 1.0F / RG_LAMP_MAP_SIDE}};
    return uniforms;
}

uint64_t rg_lighting_choose(RgFrame *frame, const RgLighting *lighting, const RgView *view) {
    LightingUniforms uniforms = uniforms_for(frame, lighting, view);
    const RgSunShadows *sun = lighting->sun_shadows;
    uint64_t parts[] = {rg_clusters_choose(frame->clusters, frame->lights, view),
                        rg_hash_bytes(0, &uniforms, sizeof uniforms),
                        rg_hash_bytes(0, sun->signatures, (size_t)sun->cascade_count * sizeof *sun->signatures),
                        lighting->lamp_shadows->signature,
                        lighting->is_capture ? 0 : lighting->capture->revision,
                        frame->sky->revision,
                        frame->probes->revision};
    return rg_hash_bytes(0, parts, sizeof parts);
}

void rg_lighting_bind(RgFrame *frame, const RgLighting *lighting, const RgView *view) {
    RgGpu *gpu = frame->gpu;
    RgPassFeatures features = rg_lighting_features(frame, lighting);
    LightingUniforms uniforms = uniforms_for(frame, lighting, view);
    const RgSampler compare = {.compare = true}, nearest = {.magnify_nearest = true, .minify_nearest = true};
    if (features.lamps) rg_clusters_bind(frame->clusters, gpu, view);
    uniforms.cluster_scale = frame->clusters->scale;
    rg_gpu_bind_uniforms(gpu, RG_BLOCK_LIGHTING, rg_gpu_stream(gpu, &uniforms, sizeof uniforms));
    if (features.cascades) rg_gpu_bind_texture(gpu, RG_UNIT_SUN_MAPS, &lighting->sun_shadows->maps, compare);
    if (features.soft_shadows) rg_gpu_bind_texture(gpu, RG_UNIT_SUN_DEPTHS, &lighting->sun_shadows->maps, nearest);
    if (features.lamp_shadows) rg_gpu_bind_texture(gpu, RG_UNIT_LAMP_MAPS, &lighting->lamp_shadows->maps, compare);
    if (lighting->occlusion) rg_gpu_bind_texture(gpu, RG_UNIT_OCCLUSION, lighting->occlusion, nearest);
    if (features.baked) rg_probe_atlas_bind(frame->probes, gpu, view->origin);
    if (features.capture) {
        rg_gpu_bind_texture(gpu, RG_UNIT_CAPTURE_CUBE, &lighting->capture->blurred,
                            (RgSampler){.levels = RG_LEVELS_BLEND});
        rg_gpu_bind_uniforms(gpu, RG_BLOCK_CAPTURE, lighting->capture->terms);
    }
}
