// What the passes of a frame share, and the passes themselves. Each is one file, and keeps its own textures.
#pragma once
#include "render/batches.h"
#include "render/bindings.h"
#include "render/blockers.h"
#include "render/lights.h"
#include "render/probe_atlas.h"
#include "render/sky.h"
#include "render/tool_view.h"
#include "ui/draw_list.h"
#include "world/debug_lines.h"
#include "world/particles.h"
#include "world/water.h"

// Shared by the viewports, which use it in turn.
typedef struct {
    RG_ARRAY(RgTexture) pictures;
    RgTexts picture_names;
    RgMap picture_by_name;
    RgVisibles emitters, order, scratch;
} RgParticlePass;

struct RgFrame {
    RgGpu *gpu;
    RgShaders *shaders;
    RgStage *stage;
    RgSurfaces *surfaces;
    RgLights *lights;
    RgSky *sky;
    RgClusters *clusters;
    RgBatches *side_batches; // For whichever shadow map or capture is being drawn.
    RgParticlePass *particles;
    RgProbeAtlas *probes;
    const RgWorld *world;
    const RgEnvironment *environment;
    const RgDebugLines *debug_lines; // Beside the world's own. May be NULL.
    const RgToolView *tool;          // May be NULL.
    double seconds, previous_seconds;
    float blend;
    float lens_stretch; // Every camera sees this many times as far to each side.
    uint32_t number;
    bool new_level; // Nothing that earlier frames built up belongs to this one.
};

// Binds `uniforms`, if there are any, and covers the target with one of shaders/.
void rg_cover(RgFrame *frame, const char *file, const char *defines, const void *uniforms, size_t size,
              RgPipeline pipeline);
// `noise` varies the shaders' patterns from frame to frame.
void rg_bind_view(RgFrame *frame, RgViewUniforms uniforms, float noise);

enum { RG_MAX_CASCADES = 4, RG_MAX_SHADOWED_LAMPS = 64, RG_LAMP_MAP_SIDE = 512 };

typedef struct {
    RgTexture maps;
    int cascade_count; // 0 if the sun casts none in this frame.
    RgMat3 to_sun;
    RgPoint centers[RG_MAX_CASCADES]; // In the sun's axes.
    float widths[RG_MAX_CASCADES];
    float reach;
    uint64_t signatures[RG_MAX_CASCADES];
    uint64_t still_signatures[RG_MAX_CASCADES]; // Of what kept still in each, when it was last drawn.
    // Maps of only that, made once something else moves among it.
    RgTexture kept_maps;
    uint64_t kept_signatures[RG_MAX_CASCADES];
} RgSunShadows;

// Draws the maps whose contents have changed. `layers` are the render layers that cast.
void rg_pass_sun_shadows(RgFrame *frame, RgSunShadows *shadows, const RgView *view, uint32_t layers);
RgPoint rg_in_sun_axes(const RgSunShadows *shadows, RgPoint point);

typedef struct {
    RgObjectId lamp; // No object while it is free.
    float fade;
    uint64_t signature, face_signatures[6];
} RgLampShadow;

typedef struct {
    RgTexture maps;
    RgLampShadow slots[RG_MAX_SHADOWED_LAMPS];
    int slot_count; // 0 if no lamp casts in this frame.
    RG_ARRAY(RgLamp *) wanted;
    uint64_t signature;
} RgLampShadows;

// Gives the most important lamps a slot each, sets their `shadow`, and draws the maps whose contents have changed.
void rg_pass_lamp_shadows(RgFrame *frame, RgLampShadows *shadows, const RgView *main_view);

typedef struct {
    RgTexture sharp, depth, blurred;
    RgSlice terms;
    RgPoint place;
    float weight; // Fades in once all six faces are there.
    int next_face, faces_drawn, faces_to_blur;
    bool blurred_is_old; // Too old to renew a face at a time.
    uint64_t signatures[6];
    uint32_t revision;
} RgCapture;

// All that lights a view besides the frame's own lights and sky.
typedef struct {
    const RgSunShadows *sun_shadows;
    const RgLampShadows *lamp_shadows;
    const RgCapture *capture;
    const RgTexture *occlusion; // May be NULL.
    bool is_capture;            // It is drawn for the capture, and so takes none of its light.
} RgLighting;

// Once a frame, before any of the others.
void rg_lighting_follow_probes(RgFrame *frame, RgPoint eye);
// The features that the frame's color passes are drawn with.
RgPassFeatures rg_lighting_features(const RgFrame *frame, const RgLighting *lighting);
// Chooses the view's lamps. The result changes whenever anything that lights it does.
uint64_t rg_lighting_choose(RgFrame *frame, const RgLighting *lighting, const RgView *view);
void rg_lighting_bind(RgFrame *frame, const RgLighting *lighting, const RgView *view); // After choosing.

// Renews one face, if what it shows has changed. `seen` is what the main view draws.
void rg_pass_capture(RgFrame *frame, RgCapture *capture, RgLighting lighting, const RgView *view,
                     const RgBatches *seen);
void rg_capture_free(RgCapture *capture, RgGpu *gpu);

typedef struct {
    RgTexture noisy, smooth;
} RgOcclusion;

void rg_pass_occlusion(RgFrame *frame, RgOcclusion *occlusion, const RgTexture *depth);

void rg_pass_sky(RgFrame *frame, const RgView *view);
void rg_pass_lines(RgFrame *frame, const RgView *view);
void rg_pass_grid(RgFrame *frame, const RgView *view);

typedef struct {
    RgTexture pictures[2], facts[2];
    int newest;
    uint32_t frames, still_frames;
    uint64_t signature;
} RgHistory;

RgVec2 rg_temporal_jitter(uint32_t frame); // In pixels.
// Returns the anti-aliased picture. `signature` changes whenever anything in the view does. `particles` is
// where they cover it, or NULL.
const RgTexture *rg_pass_temporal(RgFrame *frame, RgHistory *history, const RgTexture *color, const RgTexture *motion,
                                  const RgTexture *depth, const RgTexture *particles, uint64_t signature);

typedef struct {
    RgBatch batch; // Of this one instance.
    const RgInstance *instance;
    const RgWaterSurface *simulated; // Or NULL.
    RgSlice uniforms;
} RgWaterDraw;

// The water in one view. Filled anew for each frame.
typedef struct {
    RG_ARRAY(RgWaterDraw) draws;  // Farthest first.
    const RgWaterSurface *around; // What the camera is under, or NULL.
    const RgInstance *around_instance;
    RgWaterSample overhead; // Of that, at the camera.
} RgWaterPass;

// One camera's pictures, and what it keeps from frame to frame.
typedef struct {
    RgObjectId camera;
    RgView view, previous_view;
    RgRect area; // In the frame.
    bool shows_sky;
    RgBatches batches;
    RgBlockers blockers;
    RgSunShadows sun_shadows;
    RgOcclusion occlusion;
    RgHistory history;
    RgWaterPass water;
    RgTexture gathered[2];
    RgTexture color, depth, motion, behind, sampled_color, sampled_depth, solid_depth, particle_glow, particle_presence;
    const RgTexture *picture; // This frame's: linear light, and in alpha how much of each pixel it covers.
} RgViewport;

// `camera` may be NULL, for a world that has none.
void rg_viewport_aim(RgFrame *frame, RgViewport *viewport, const RgObject *camera, int frame_width, int frame_height);
// The main viewport goes first, as it also renews the capture.
void rg_viewport_draw(RgFrame *frame, RgViewport *viewport, const RgViewport *main, const RgLampShadows *lamp_shadows,
                      RgCapture *capture);
void rg_viewport_free(RgViewport *viewport, RgGpu *gpu);
// Binds a copy of the picture so far, with its smaller levels. Choose a target again after.
void rg_viewport_keep_behind(RgFrame *frame, RgViewport *viewport, const RgTexture *color);

// Draws dense scattered copies to the cleared target, and takes them out of the viewport's batches.
void rg_pass_gather(RgFrame *frame, RgViewport *viewport, RgPassFeatures features, const RgTarget *target);

// Finds the water among the viewport's batches. The result changes whenever its waves or rings do.
uint64_t rg_water_choose(RgFrame *frame, RgWaterPass *pass, const RgViewport *viewport);
// Also draws the see-through batches that lie beyond the water, and takes both out of the viewport's list.
void rg_pass_water(RgFrame *frame, RgWaterPass *pass, RgViewport *viewport, const RgPassFeatures *features,
                   const RgTarget *target);

bool rg_particles_cull(RgFrame *frame, RgParticlePass *pass, const RgView *view); // Returns whether any are in view.
void rg_pass_particles(RgFrame *frame, RgParticlePass *pass, RgViewport *viewport, const RgTexture *depth,
                       const RgPassFeatures *features);
RgReloadResult rg_particle_pass_reload(RgFrame *frame, RgParticlePass *pass, const char *path);
void rg_particle_pass_free(RgParticlePass *pass, RgGpu *gpu);

enum { RG_MAX_BLOOM_LEVELS = 7 };

typedef struct {
    RgTexture levels[RG_MAX_BLOOM_LEVELS];
} RgBloom;

const RgTexture *rg_pass_bloom(RgFrame *frame, RgBloom *bloom, const RgTexture *light); // NULL while it is off.
void rg_pass_tonemap(RgFrame *frame, const RgTexture *light, const RgTexture *glow, const RgTexture *out);
void rg_pass_smooth(RgFrame *frame, const RgTexture *picture, const RgTexture *out); // Shown, or linear.

typedef struct {
    RG_ARRAY(RgVec3) colors;
    RgMap color_by_slot;
    RgTexture depth, mask;
} RgOutlines;

// Onto the finished picture. The viewport's area is a part of `light`.
void rg_pass_outlines(RgFrame *frame, RgOutlines *outlines, const RgViewport *viewport, const RgTexture *light,
                      const RgTexture *out);
void rg_outlines_free(RgOutlines *outlines, RgGpu *gpu);

typedef struct {
    uint64_t hash;
    RgTexture texture;
    uint32_t last_frame;
} RgOverlayImage;

typedef struct {
    RG_ARRAY(RgOverlayImage) images;
    RgTexture atlas;
    const uint8_t *source;
    uint32_t revision;
} RgOverlay;

void rg_pass_overlay(RgFrame *frame, RgOverlay *overlay, const RgDrawList *list, const RgTexture *out);
void rg_overlay_drop_images(RgOverlay *overlay, RgGpu *gpu); // Each returns when it is next drawn.
void rg_overlay_free(RgOverlay *overlay, RgGpu *gpu);
