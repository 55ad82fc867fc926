#include "render/surfaces.h"

#include "render/bindings.h"
#include "render/scatter.h"
#include "render/terrain.h"
#include "world/scene.h"

// A blended pixel at least this opaque is drawn with the solid surfaces, and hides what is behind it.
static const float solid_alpha = 0.9F;
// The share of light that clear glass keeps from what is behind it: it bends light aside rather than absorbing it.
static const float glass_shadow = 0.4F;

static void fill_uv_matrices(RgSurface *surface, const RgMaterial *values) {
    for (size_t kind = 0; kind < RG_MAP_COUNT; kind++) {
        const RgTextureUse *use = &values->maps[kind];
        if (!surface->maps[kind]) continue;
        float cosine = cosf(use->rotation), sine = sinf(use->rotation);
        surface->uniforms.uv_matrices[2 * kind] = (RgVec4){{cosine * use->scale.x, sine * use->scale.y, use->offset.x}};
        surface->uniforms.uv_matrices[2 * kind + 1] =
            (RgVec4){{-sine * use->scale.x, cosine * use->scale.y, use->offset.y}};
        surface->uv_transform |= use->rotation != 0 || !glms_vec2_eq(use->scale, 1) || !glms_vec2_eq(use->offset, 0);
    }
}

static void find_maps(RgSurfaces *surfaces, RgSurface *surface, const RgCardModel *model) {
    const RgMaterial *values = &surface->source->values;
    for (int kind = 0; kind < RG_MAP_COUNT; kind++) {
        surface->maps[kind] = rg_card_texture(model, values, kind);
        if (surface->maps[kind] && values->maps[kind].uv_map >= RG_CARD_UV_MAPS)
            rg_report(surfaces->report, RG_WARNING, (RgWhere){.file = model->source->path, .object = values->name},
                      "a texture uses UV map %u, and only the first %d are drawn with; remove the unused ones",
                      values->maps[kind].uv_map + 1, RG_CARD_UV_MAPS);
    }
}

static void describe(RgSurfaces *surfaces, RgSurface *surface, const RgCardModel *model) {
    const RgWorldMaterial *material = surface->source;
    const RgMaterial *values = &material->values;
    const RgTextureUse *maps = values->maps;
    *surface = (RgSurface){.revision = material->revision, .source = material};
    surface->uniforms = (RgMaterialUniforms){
        .base_color = values->color,
        .emission =
            glms_vec4(glms_vec3_scale(values->emission, values->emission_strength), material->settings.shadow_strength),
        .finish = {{values->roughness, values->metallic, maps[RG_MAP_NORMAL].strength,
                    maps[RG_MAP_OCCLUSION].strength}},
        .coat = {{values->coat, values->coat_roughness, maps[RG_MAP_COAT_NORMAL].strength, 1 - material->settings.lit}},
        .glass = {{values->transmission, values->ior > 0 ? values->ior : 1e4F}},
        .specular = glms_vec4(glms_vec3_scale(values->specular_color, powf((values->ior - 1) / (values->ior + 1), 2)),
                              values->specular)};
    if (material->settings.water.on) { // It has no maps, and pass_water.c takes it from among the see-through.
        surface->water = surface->see_through = surface->glossy = true;
        return;
    }
    find_maps(surfaces, surface, model);
    fill_uv_matrices(surface, values);
    if (material->settings.shader[0]) surface->shader = rg_game_shader_find(surfaces, material);

    bool blends = values->alpha_mode == RG_ALPHA_BLEND;
    surface->dithered = blends && material->settings.transparency == RG_TRANSPARENCY_DITHERED;
    surface->foliage = values->alpha_mode != RG_ALPHA_OPAQUE && surface->maps[RG_MAP_COLOR];
    surface->two_sided = values->double_sided || surface->foliage;
    surface->transmits = values->transmission > 0 && !values->unlit;
    surface->glossy = !values->unlit && (values->roughness < RG_MATTE_ROUGHNESS || values->metallic > 0 ||
                                         surface->maps[RG_MAP_ROUGHNESS_METAL] || surface->shader);
    bool sorted = blends && !surface->dithered;
    surface->solid = !surface->transmits && (!sorted || values->color.w >= solid_alpha || surface->shader);
    surface->see_through = surface->transmits || sorted;
}

void rg_surfaces_update(RgSurfaces *surfaces, RgStage *stage, const RgWorld *world) {
    surfaces->frame++;
    surfaces->any_water = false;
    surfaces->tallest_wave = 0;
    surfaces->any_foliage = surfaces->any_game_vertex = false;
    RG_RESIZE(surfaces->surfaces, rg_material_count(world));
    for (uint32_t i = 0; i < surfaces->surfaces.count; i++) {
        RgSurface *surface = &surfaces->surfaces.items[i];
        surface->source = rg_material_get(world, i);
        if (!surface->source->scene) continue;
        if (surface->revision != surface->source->revision) {
            RgModel *source = surface->source->scene->model;
            // No mesh would bring one that only has materials to the card.
            if (!source->mesh_count) rg_stage_use_model(stage, source)->users--;
            const RgCardModel *model = rg_stage_find_model(stage, source);
            if (!model) continue;
            describe(surfaces, surface, model);
        }
        surfaces->any_foliage |= surface->foliage;
        surfaces->any_water |= surface->water;
        if (surface->water)
            surfaces->tallest_wave = fmaxf(surfaces->tallest_wave, surface->source->settings.water.wave_height);
        surfaces->any_game_vertex |= surface->shader && surface->shader->has_vertex;
    }
}

void rg_surfaces_free(RgSurfaces *surfaces) {
    RG_EACH (program, surfaces->programs) {
        rg_program_destroy(surfaces->gpu, &program->program);
        free(program->uniforms.items);
    }
    RG_EACH (shader, surfaces->game_shaders) rg_game_shader_free(*shader);
    free(surfaces->surfaces.items);
    free(surfaces->game_shaders.items);
    free(surfaces->programs.items);
    rg_map_free(&surfaces->programs_by_features);
}

static RgVec4 alpha_range(const RgSurface *surface, RgSurfaceUse use) {
    const RgMaterial *values = &surface->source->values;
    if (values->alpha_mode == RG_ALPHA_MASK) return (RgVec4){{values->alpha_cutoff, INFINITY, 0, 0}};
    if (surface->dithered || use == RG_USE_SHADOW) return (RgVec4){{0, INFINITY, 1, 0}};
    if (use == RG_USE_SOLID) return (RgVec4){{solid_alpha, INFINITY, 0, 0}};
    return (RgVec4){{0.002F, surface->transmits ? INFINITY : solid_alpha, 0, 1}};
}

static RgSlice stream_uniforms(RgSurfaces *surfaces, RgSurface *surface, RgSurfaceUse use) {
    if (surface->streamed_frame[use] != surfaces->frame) {
        RgMaterialUniforms uniforms = surface->uniforms;
        uniforms.alpha_range = alpha_range(surface, use);
        if (use == RG_USE_SHADOW && surface->transmits && surface->source->values.alpha_mode != RG_ALPHA_MASK)
            uniforms.base_color.w *= glm_lerp(1, glass_shadow, uniforms.glass.x);
        surface->streamed[use] = rg_gpu_stream(surfaces->gpu, &uniforms, sizeof uniforms);
        surface->streamed_frame[use] = surfaces->frame;
    }
    return surface->streamed[use];
}

static RgSampler sampler_for(RgSampling sampling) {
    static const uint8_t edges[] = {
        [RG_WRAP_REPEAT] = RG_EDGE_REPEAT, [RG_WRAP_CLAMP] = RG_EDGE_CLAMP, [RG_WRAP_MIRROR] = RG_EDGE_MIRROR};
    static const uint8_t levels[] = {
        [RG_MIPS_BLEND] = RG_LEVELS_BLEND, [RG_MIPS_NEAREST] = RG_LEVELS_NEAREST, [RG_MIPS_NONE] = RG_LEVELS_FIRST};
    return (RgSampler){edges[sampling.wrap_u],  edges[sampling.wrap_v],
                       levels[sampling.mips],   sampling.magnify_nearest,
                       sampling.minify_nearest, .anisotropic = !sampling.minify_nearest && !sampling.magnify_nearest};
}

RgPipeline rg_surface_bind(RgSurfaces *surfaces, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass) {
    RgSurface *surface = batch->surface;
    RgSurfaceProgram halves[2];
    rg_surface_programs(surfaces, batch, use, pass, halves);
    for (int i = 0; i < 2; i++) rg_game_shader_set_uniforms(surfaces, &halves[i], surface->source);
    rg_gpu_bind_uniforms(surfaces->gpu, RG_BLOCK_MATERIAL, stream_uniforms(surfaces, surface, use));
    bool needs_maps =
        pass->stage == RG_STAGE_COLOR || surface->source->values.alpha_mode != RG_ALPHA_OPAQUE || surface->shader;
    for (int kind = 0; needs_maps && kind < RG_MAP_COUNT; kind++)
        if (surface->maps[kind])
            rg_gpu_bind_texture(surfaces->gpu, kind, surface->maps[kind],
                                sampler_for(surface->source->values.maps[kind].sampling));
    if (batch->geometry->shape_keys.buffer)
        rg_gpu_bind_vectors(surfaces->gpu, RG_UNIT_SHAPE_KEYS, batch->geometry->shape_keys);
    if (batch->scatter) rg_gpu_bind_vectors(surfaces->gpu, RG_UNIT_SHAPE_KEYS, batch->scatter->copies); // It has none.
    if (batch->terrain) rg_terrain_bind(surfaces->gpu, batch->terrain, pass->stage);
    if (batch->uniforms.buffer) rg_gpu_bind_uniforms(surfaces->gpu, RG_BLOCK_PASS, batch->uniforms);
    return (RgPipeline){.program = halves[0].program, .fragment = halves[1].program};
}
