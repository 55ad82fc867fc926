// Materials as the card draws them: their pictures, uniforms, and programs specialised by feature.
#pragma once
#include "base/reload.h"
#include "render/stage.h"
#include "world/material.h"

// A dielectric at least this rough mirrors nothing that the ambient light does not already hold.
#define RG_MATTE_ROUGHNESS 0.7F

// Mirrors the Material block of surface.glsl.
typedef struct {
    RgVec4 base_color, emission, finish, coat, glass, specular, alpha_range;
    RgVec4 uv_matrices[2 * RG_MAP_COUNT];
} RgMaterialUniforms;

// A game's own GLSL.
typedef struct RgGameShader {
    char *name, *path;
    char *source; // NULL if it could not be read or does not compile.
    int line_count;
    bool has_vertex, has_surface;
    bool has_compiled;
    struct RgGameShader *last_good; // The version before a reload, or NULL.
} RgGameShader;

// Which of a material's pixels a draw is for.
typedef enum { RG_USE_SOLID, RG_USE_SEE_THROUGH, RG_USE_SHADOW, RG_USE_COUNT } RgSurfaceUse;

typedef struct {
    uint32_t revision;             // The world material's.
    const RgWorldMaterial *source; // For this frame.
    const RgTexture *maps[RG_MAP_COUNT];
    RgGameShader *shader;    // Or NULL.
    bool solid, see_through; // Whether it has pixels of each kind.
    bool foliage, two_sided, dithered, glossy, transmits, uv_transform, water;
    RgMaterialUniforms uniforms;
    RgSlice streamed[RG_USE_COUNT];
    uint32_t streamed_frame[RG_USE_COUNT];
} RgSurface;

// The values of STAGE in surface.glsl.
typedef enum { RG_STAGE_COLOR, RG_STAGE_DEPTH, RG_STAGE_MOTION, RG_STAGE_SHADOW } RgShaderStage;

typedef enum { RG_GATHER_NONE, RG_GATHER_WRITE, RG_GATHER_LIGHT } RgGather; // See pass_gather.c.

// What a pass asks of every surface that it draws.
typedef struct {
    uint8_t stage, suns, cascades;
    uint8_t baked; // Volumes of baked light: 0, 1, or 2 for several.
    bool soft_shadows, lamps, spots, lamp_shadows, occlusion, capture, sky_picture, fog;
    bool multisampled, wind;
    bool has_depth;    // An earlier pass drew the same solid surfaces to its depth.
    uint8_t gather;    // RgGather.
    bool under_water;  // It draws the underside of water.
    bool flatten_near; // What is nearer than the near plane is drawn on it.
} RgPassFeatures;

typedef struct {
    RgProgram program;
    RG_ARRAY(RgUniform) uniforms; // A game shader's.
    const RgGameShader *game;     // Or NULL.
    uint64_t key;                 // In `programs_by_features`.
} RgSurfaceProgram;

typedef struct {
    RgGpu *gpu;
    RgReport *report;
    const char *game_folder;
    RG_ARRAY(RgSurface) surfaces; // By the world's material index.
    RG_ARRAY(RgGameShader *) game_shaders;
    RG_ARRAY(RgSurfaceProgram) programs;
    RgMap programs_by_features;
    uint32_t frame;
    bool any_foliage, any_game_vertex;
    bool any_water;
    float tallest_wave; // Meters.
} RgSurfaces;

// Follows the world's materials, once a frame.
void rg_surfaces_update(RgSurfaces *surfaces, RgStage *stage, const RgWorld *world);
void rg_surfaces_free(RgSurfaces *surfaces);

typedef struct {
    const RgGeometry *geometry;
    RgSurface *surface;
    const RgCardLevel *level;
    bool skinned, mirrored;
    uint32_t first, count; // Instances.
    float distance;        // Of the first.
    float pixels_across;   // About, of the first.

    // A draw of either of these has instances and uniforms of its own.
    const RgCardScatter *scatter;
    const RgCardTerrain *terrain;
    RgSlice instances, uniforms;
} RgBatch;

// Binds a batch's uniforms and pictures, and returns a pipeline that has only its programs set.
RgPipeline rg_surface_bind(RgSurfaces *surfaces, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass);
bool rg_surface_uses_coverage(const RgSurface *surface, const RgPassFeatures *pass);
// The vertex half and the fragment half.
void rg_surface_programs(RgSurfaces *surfaces, const RgBatch *batch, RgSurfaceUse use, const RgPassFeatures *pass,
                         RgSurfaceProgram halves[2]);

void rg_surface_programs_drop(RgSurfaces *surfaces, const RgGameShader *game); // Those compiled from it.

// Reads shaders/NAME, once. What is wrong with it goes to the report.
RgGameShader *rg_game_shader_find(RgSurfaces *surfaces, const RgWorldMaterial *material);
// Reports the compiler's words with the game's own file and line, and puts the last good version, if any, in its place.
void rg_game_shader_refuse(RgSurfaces *surfaces, RgGameShader *shader, const char *log);
void rg_game_shader_set_uniforms(RgSurfaces *surfaces, const RgSurfaceProgram *program,
                                 const RgWorldMaterial *material);
RgReloadResult rg_game_shaders_reload(RgSurfaces *surfaces, const char *path);
void rg_game_shader_free(RgGameShader *shader);
