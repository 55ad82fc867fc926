// Chooses the features of surface.glsl that a batch needs. Any that could not change the result is left off, so that
// as many batches as possible share a program.
#include <stdio.h>
#include <string.h>

#include "render/scatter.h"
#include "render/shaders.h"
#include "render/terrain.h"

// In three runs: those of the vertex half alone, of both, and of the fragment half alone.
// clang-format off
#define FEATURES(X) \
    X(SKIN) X(SHAPE_KEYS) X(SWAY) X(GAME_VERTEX) X(SCATTER) \
    X(STAGE) X(NORMALS) X(TANGENTS) X(UV_MAPS) X(GAME_SURFACE) X(ALPHA) X(WATER) X(TRANSMISSION) \
    X(FADE) X(NORMALS_UP) X(TERRAIN) X(GATHERED) \
    X(UV_TRANSFORM) X(COVERAGE) X(UNLIT) X(GLOSSY) X(COAT) X(SUNS) X(CASCADES) X(SOFT_SHADOWS) X(LAMPS) X(SPOTS) \
    X(LAMP_SHADOWS) X(OCCLUSION) X(CAPTURE) X(BAKED) X(SKY_PICTURE) X(FOG) X(GATHERS)
// clang-format on
#define AS_ENUM(name) name,
#define AS_TEXT(name) #name,

enum { FEATURES(AS_ENUM) FIRST_MAP, FEATURE_COUNT = FIRST_MAP + RG_MAP_COUNT };

bool rg_surface_uses_coverage(const RgSurface *surface, const RgPassFeatures *pass) {
    return pass->multisampled && !surface->transmits &&
           (surface->source->values.alpha_mode == RG_ALPHA_MASK || surface->dithered);
}

static void choose_lighting(uint8_t *on, const RgSurface *surface, const RgPassFeatures *pass) {
    // A gradient alone is so cheap to mirror that matte surfaces share the glossy program.
    on[GLOSSY] = surface->glossy || (!pass->sky_picture && !pass->capture);
    on[SKY_PICTURE] = pass->sky_picture;
    on[COAT] = surface->source->values.coat > 0 && !surface->water;
    on[TRANSMISSION] = surface->transmits;
    on[SUNS] = pass->suns;
    on[CASCADES] = pass->cascades;
    on[SOFT_SHADOWS] = pass->soft_shadows;
    on[LAMPS] = pass->lamps;
    on[SPOTS] = pass->spots;
    on[LAMP_SHADOWS] = pass->lamp_shadows;
    on[OCCLUSION] = pass->occlusion && !surface->water;
    on[CAPTURE] = pass->capture;
    on[BAKED] = pass->baked;
}

static bool map_matters(const uint8_t *on, const RgSurface *surface, RgMapKind kind) {
    bool lit = on[STAGE] == RG_STAGE_COLOR && !on[UNLIT];
    if (kind == RG_MAP_COLOR)
        return on[STAGE] == RG_STAGE_COLOR || on[GAME_SURFACE] || surface->source->values.alpha_mode != RG_ALPHA_OPAQUE;
    if (kind == RG_MAP_COAT || kind == RG_MAP_COAT_ROUGHNESS || kind == RG_MAP_COAT_NORMAL) return on[COAT];
    return kind == RG_MAP_TRANSMISSION ? on[TRANSMISSION] : lit;
}

static void choose(uint8_t *on, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass) {
    const RgSurface *surface = batch->surface;
    const RgMaterial *values = &surface->source->values;
    const RgPrimitive *part = batch->geometry->source;
    const RgGameShader *game = surface->shader && surface->shader->source ? surface->shader : NULL;
    on[STAGE] = pass->stage;
    if (pass->gather == RG_GATHER_LIGHT) {
        on[GATHERED] = true;
        on[FOG] = pass->fog;
        choose_lighting(on, surface, pass);
        return;
    }
    on[GATHERS] = pass->gather == RG_GATHER_WRITE;
    on[NORMALS] = part->normals || pass->stage == RG_STAGE_SHADOW;
    on[SKIN] = batch->skinned && part->joints;
    on[SHAPE_KEYS] = batch->geometry->shape_keys.buffer != 0;
    on[SWAY] = surface->foliage && pass->wind && !surface->transmits;
    on[GAME_VERTEX] = game && game->has_vertex;
    on[GAME_SURFACE] = on[UV_MAPS] = game && game->has_surface;
    on[ALPHA] =
        (values->alpha_mode != RG_ALPHA_OPAQUE && !surface->water) || (use == RG_USE_SHADOW && surface->transmits);
    on[WATER] = (uint8_t)(surface->water ? 1 + (pass->under_water && pass->stage == RG_STAGE_COLOR) : 0);
    if (pass->stage == RG_STAGE_COLOR && !on[GATHERS]) {
        on[COVERAGE] = surface->water ? pass->multisampled : rg_surface_uses_coverage(surface, pass);
        on[FOG] = pass->fog;
        on[UNLIT] =
            values->unlit || surface->source->settings.lit == 0 || (part->topology != RG_TRIANGLES && !part->normals);
        if (!on[UNLIT] || surface->water) choose_lighting(on, surface, pass);
    }
    for (int kind = 0; kind < RG_MAP_COUNT; kind++) {
        if (!surface->maps[kind] || !map_matters(on, surface, kind)) continue;
        uint32_t uv_map = values->maps[kind].uv_map;
        on[FIRST_MAP + kind] = (uint8_t)(1 + (uv_map < RG_CARD_UV_MAPS && part->uvs[uv_map] ? uv_map : 0));
        on[UV_TRANSFORM] = surface->uv_transform;
        if (on[FIRST_MAP + kind] > on[UV_MAPS]) on[UV_MAPS] = on[FIRST_MAP + kind];
    }
    if (batch->scatter) {
        on[SCATTER] = true;
        on[FADE] = batch->scatter->levels.fade > 0;
        on[NORMALS_UP] = batch->scatter->normals_up > 0 && pass->stage == RG_STAGE_COLOR && !on[UNLIT];
    }
    if (batch->terrain) {
        on[NORMALS] = false;
        on[UV_MAPS] = pass->stage == RG_STAGE_COLOR;
        on[TERRAIN] = 1 + (batch->terrain->layers && pass->stage == RG_STAGE_COLOR);
    }
    on[TANGENTS] =
        part->tangents && part->normals && (on[FIRST_MAP + RG_MAP_NORMAL] || on[FIRST_MAP + RG_MAP_COAT_NORMAL]);
}

static RgProgram compile(const uint8_t *on, RgProgramKind half, const char *game, char **log) {
    static const char *const names[] = {FEATURES(AS_TEXT)};
    char defines[FEATURE_COUNT * 128];
    FILE *out = fmemopen(defines, sizeof defines, "w");
    if (!out) rg_out_of_memory(1, BUFSIZ);
    for (int i = 0; i < FIRST_MAP; i++) fprintf(out, "#define %s %d\n", names[i], on[i]);
    for (int kind = 0; kind < RG_MAP_COUNT; kind++) {
        fprintf(out, "#define MAP_%d %d\n#define TEXEL_%d ", kind, on[FIRST_MAP + kind], kind);
        if (on[FIRST_MAP + kind]) fprintf(out, "rg_read(%d, %d)\n", kind, on[FIRST_MAP + kind]);
        else fputs("vec4(1.0)\n", out);
    }
    fputs("#define SAMPLERS", out);
    for (int kind = 0; kind < RG_MAP_COUNT; kind++)
        if (on[FIRST_MAP + kind]) fprintf(out, " layout(binding = %d) uniform sampler2D rg_map_%d;", kind, kind);
    fputs("\n", out);
    fclose(out);
    return rg_shader_compile("surface.glsl", half, defines, game, log);
}

// Fails only for a game's shader, which is then replaced or out of use.
static bool find_half(RgSurfaces *surfaces, const uint8_t *features, RgProgramKind half, RgGameShader *game,
                      RgSurfaceProgram *out) {
    uint8_t on[FEATURE_COUNT] = {0};
    size_t first = half == RG_PROGRAM_VERTEX ? 0 : STAGE,
           end = half == RG_PROGRAM_VERTEX ? UV_TRANSFORM : FEATURE_COUNT;
    memcpy(on + first, features + first, end - first);
    if (!on[half == RG_PROGRAM_VERTEX ? GAME_VERTEX : GAME_SURFACE]) game = NULL;
    uint64_t key = rg_hash_bytes((uintptr_t)game + half, on, sizeof on), index = surfaces->programs.count;
    if (!rg_map_get(&surfaces->programs_by_features, key, &index)) {
        char *log = NULL;
        RgSurfaceProgram made = {
            .program = compile(on, half, game ? game->source : "", &log), .game = game, .key = key};
        if (!made.program.id) {
            if (!game) rg_shader_give_up("surface.glsl", log);
            rg_game_shader_refuse(surfaces, game, log);
            free(log);
            return false;
        }
        if (game) game->has_compiled = true;
        RgUniform uniform;
        for (int i = 0; game && i < rg_program_uniform_count(made.program); i++)
            if (rg_program_uniform(made.program, i, &uniform)) RG_PUSH(made.uniforms, uniform);
        rg_map_set(&surfaces->programs_by_features, key, index);
        RG_PUSH(surfaces->programs, made);
    }
    *out = surfaces->programs.items[index];
    return true;
}

void rg_surface_programs(RgSurfaces *surfaces, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass,
                         RgSurfaceProgram halves[2]) {
    uint8_t on[FEATURE_COUNT] = {0};
    choose(on, batch, use, pass);
    RgGameShader *game = batch->surface->shader;
    if (!find_half(surfaces, on, RG_PROGRAM_VERTEX, game, &halves[0]) ||
        !find_half(surfaces, on, RG_PROGRAM_FRAGMENT, game, &halves[1]))
        rg_surface_programs(surfaces, batch, use, pass, halves);
}

void rg_surface_programs_drop(RgSurfaces *surfaces, const RgGameShader *game) {
    for (uint32_t i = surfaces->programs.count; i-- > 0;) {
        RgSurfaceProgram dropped = surfaces->programs.items[i];
        if (dropped.game != game) continue;
        rg_program_destroy(surfaces->gpu, &dropped.program);
        free(dropped.uniforms.items);
        rg_map_set(&surfaces->programs_by_features, surfaces->programs.items[surfaces->programs.count - 1].key, i);
        rg_map_remove(&surfaces->programs_by_features, dropped.key);
        RG_SWAP_REMOVE(surfaces->programs, i);
    }
}
