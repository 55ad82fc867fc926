// The order of a frame.
#include "render/renderer.h"

#include <string.h>

#include "asset/game_file.h"
#include "render/ahead.h"
#include "render/card_picture.h"
#include "render/frame.h"
#include "render/scatter.h"
#include "world/object.h"
#include "world/scene.h"

enum { MOST_VIEWS = 16 };

struct RgRenderer {
    RgFrame frame;
    char *game_folder;
    RgReport *report;
    RgShaders shaders;
    RgStage stage;
    RgSurfaces surfaces;
    RgLights lights;
    RgSky sky;
    RgClusters clusters;
    RgBatches side_batches;
    RgLampShadows lamp_shadows;
    RgCapture capture;
    RgProbeAtlas probes;
    RgParticlePass particles;
    RgBloom bloom;
    RgOutlines outlines;
    RgOverlay overlay, backdrop, debug_overlay, notice;

    RgObjectIds cameras;
    RgViewport viewports[MOST_VIEWS];
    uint32_t viewport_count;
    uint32_t level_serial;
    bool has_drawn; // This world.

    RgTexture joined, graded, small, shown, bordered;
    const RgTexture *whole; // The window's picture: one of the last two.
    const RgTexture *light; // The last frame's.
    bool smoothed;
};

RgRenderer *rg_renderer_create(RgGpu *gpu, const char *game_folder, RgReport *report) {
    RgRenderer *renderer = RG_NEW(RgRenderer, 1);
    renderer->game_folder = rg_copy_text(game_folder ? game_folder : ".");
    renderer->report = report;
    renderer->shaders.gpu = gpu;
    renderer->stage = (RgStage){.gpu = gpu, .report = report};
    renderer->surfaces = (RgSurfaces){.gpu = gpu, .report = report, .game_folder = renderer->game_folder};
    renderer->frame = (RgFrame){gpu,
                                &renderer->shaders,
                                &renderer->stage,
                                &renderer->surfaces,
                                &renderer->lights,
                                &renderer->sky,
                                &renderer->clusters,
                                &renderer->side_batches,
                                &renderer->particles};
    renderer->frame.probes = &renderer->probes;
    return renderer;
}

void rg_renderer_destroy(RgRenderer *renderer) {
    if (!renderer) return;
    RgGpu *gpu = renderer->frame.gpu;
    RgTexture *textures[] = {&renderer->joined, &renderer->graded,   &renderer->small,
                             &renderer->shown,  &renderer->bordered, &renderer->lamp_shadows.maps};
    for (size_t i = 0; i < RG_COUNT(textures); i++) rg_texture_destroy(gpu, textures[i]);
    for (int i = 0; i < RG_MAX_BLOOM_LEVELS; i++) rg_texture_destroy(gpu, &renderer->bloom.levels[i]);
    for (int i = 0; i < MOST_VIEWS; i++) rg_viewport_free(&renderer->viewports[i], gpu);
    rg_particle_pass_free(&renderer->particles, gpu);
    rg_outlines_free(&renderer->outlines, gpu);
    rg_overlay_free(&renderer->overlay, gpu);
    rg_overlay_free(&renderer->backdrop, gpu);
    rg_overlay_free(&renderer->debug_overlay, gpu);
    rg_overlay_free(&renderer->notice, gpu);
    rg_capture_free(&renderer->capture, gpu);
    rg_probe_atlas_free(&renderer->probes, gpu);
    rg_batches_free(&renderer->side_batches);
    rg_clusters_free(&renderer->clusters);
    rg_sky_free(&renderer->sky, gpu);
    rg_surfaces_free(&renderer->surfaces);
    rg_stage_clear(&renderer->stage);
    rg_shaders_free(&renderer->shaders);
    free(renderer->lamp_shadows.wanted.items);
    free(renderer->lights.lamps.items);
    free(renderer->cameras.items);
    free(renderer->game_folder);
    free(renderer);
}

void rg_renderer_reset(RgRenderer *renderer) {
    rg_stage_clear(&renderer->stage);
    RG_EACH (surface, renderer->surfaces.surfaces) *surface = (RgSurface){0};
    renderer->overlay.source = NULL;
    rg_probe_atlas_free(&renderer->probes, renderer->frame.gpu);
    renderer->has_drawn = false;
}

void rg_renderer_observe(RgRenderer *renderer, const RgWorld *world) {
    rg_stage_observe(&renderer->stage, world);
}

RgCardAhead *rg_renderer_begin_ahead(RgRenderer *renderer, const RgWorld *world) {
    return rg_stage_begin_ahead(&renderer->stage, world);
}

static RgReloadResult reload_sky(RgRenderer *renderer, const char *path) {
    RgSky *sky = &renderer->sky, loaded = {.revision = sky->revision};
    if (!sky->name || !sky->name[0] || !rg_game_picture_is(renderer->game_folder, sky->name, true, path))
        return RG_RELOAD_UNUSED;
    RgGpu *gpu = renderer->frame.gpu;
    rg_sky_update(&loaded, gpu, &(RgEnvironment){.sky_image = sky->name}, renderer->game_folder, renderer->report);
    bool ok = loaded.panorama.id;
    rg_sky_free(ok ? sky : &loaded, gpu);
    if (ok) *sky = loaded;
    return ok ? RG_RELOAD_DONE : RG_RELOAD_REFUSED;
}

RgReloadResult rg_renderer_reload_file(RgRenderer *renderer, const char *path) {
    RgFrame *frame = &renderer->frame;
    RgReloadResult result = rg_game_shaders_reload(frame->surfaces, path);
    // Shadow maps, the capture and temporal history are kept while no instance changes.
    if (result == RG_RELOAD_DONE)
        RG_EACH (instance, renderer->stage.instances) instance->revision = ++renderer->stage.revision;
    if (result == RG_RELOAD_DONE)
        RG_EACH (scatter, renderer->stage.scatters) (*scatter)->revision = ++renderer->stage.revision;
    result = rg_reload_join(result, reload_sky(renderer, path));
    result = rg_reload_join(result, rg_particle_pass_reload(frame, frame->particles, path));
    rg_overlay_drop_images(&renderer->overlay, frame->gpu);
    rg_overlay_drop_images(&renderer->backdrop, frame->gpu);
    return result;
}

// The last frame's poses follow this one's, for motion vectors.
static void bind_poses(RgGpu *gpu, const RgStage *stage) {
    if (!stage->poses.count) return;
    void *memory;
    RgSlice slice =
        rg_gpu_stream_room(gpu, (stage->poses.count + stage->previous_poses.count) * sizeof(RgVec4), &memory);
    memcpy(memory, stage->poses.items, stage->poses.count * sizeof(RgVec4));
    if (stage->previous_poses.count)
        memcpy((RgVec4 *)memory + stage->poses.count, stage->previous_poses.items,
               stage->previous_poses.count * sizeof(RgVec4));
    rg_gpu_bind_vectors(gpu, RG_UNIT_POSES, slice);
}

static void begin(RgRenderer *renderer, const RgFrameDescription *description) {
    RgFrame *frame = &renderer->frame;
    frame->world = description->world;
    frame->environment = description->environment ? description->environment : rg_world_environment(frame->world);
    frame->debug_lines = description->debug_lines;
    frame->tool = description->tool;
    frame->new_level = !renderer->has_drawn || renderer->level_serial != rg_world_level_serial(frame->world);
    frame->previous_seconds = frame->new_level ? description->seconds : frame->seconds;
    frame->seconds = description->seconds;
    frame->blend = description->blend;
    frame->lens_stretch = rg_view_stretch(description->kept_shape, description->width, description->height);
    frame->number++;
    renderer->level_serial = rg_world_level_serial(frame->world);
    renderer->has_drawn = true;

    rg_stage_show(frame->stage, frame->world, description->blend);
    rg_surfaces_update(frame->surfaces, frame->stage, frame->world);
    rg_lights_gather(frame->lights, frame->stage, frame->world);
    rg_sky_update(frame->sky, frame->gpu, frame->environment, renderer->game_folder, renderer->report);
    bind_poses(frame->gpu, frame->stage);
}

// Returns the main camera's viewport.
static RgViewport *aim_viewports(RgRenderer *renderer, int width, int height) {
    const RgWorld *world = renderer->frame.world;
    bool has_eye = renderer->frame.tool && renderer->frame.tool->has_eye;
    RgObjectId main_camera = has_eye ? (RgObjectId){0} : rg_world_camera(world);
    RgViewport *main = renderer->viewports;
    renderer->cameras.count = 0;
    if (!has_eye) rg_world_views(world, &renderer->cameras);
    if (!renderer->cameras.count) RG_PUSH(renderer->cameras, main_camera);
    if (renderer->cameras.count > MOST_VIEWS)
        rg_report(renderer->report, RG_PROBLEM,
                  rg_object_where(rg_object_get(world, renderer->cameras.items[MOST_VIEWS])),
                  "a frame shows at most %d cameras; disable some", MOST_VIEWS);
    renderer->viewport_count = renderer->cameras.count < MOST_VIEWS ? renderer->cameras.count : MOST_VIEWS;
    for (uint32_t i = 0; i < renderer->viewport_count; i++) {
        RgViewport *viewport = &renderer->viewports[i];
        rg_viewport_aim(&renderer->frame, viewport, rg_object_get(world, renderer->cameras.items[i]), width, height);
        rg_lights_weigh(&renderer->lights, &viewport->view);
        if (rg_object_same(viewport->camera, main_camera)) main = viewport;
    }
    return main;
}

static const RgTexture *join_viewports(RgRenderer *renderer, int width, int height) {
    RgGpu *gpu = renderer->frame.gpu;
    const RgViewport *first = renderer->viewports;
    if (renderer->viewport_count == 1 && first->area.width == width && first->area.height == height)
        return first->picture;
    rg_texture_ensure(gpu, &renderer->joined,
                      (RgTextureShape){.format = RG_FORMAT_RGBA16F, .width = width, .height = height});
    for (const RgViewport *viewport = first; viewport < first + renderer->viewport_count; viewport++) {
        rg_gpu_target(
            gpu,
            &(RgTarget){.colors = {&renderer->joined}, .viewport = viewport->area, .clear_color = viewport == first});
        rg_gpu_bind_texture(gpu, 0, viewport->picture, (RgSampler){.magnify_nearest = true, .minify_nearest = true});
        rg_cover(&renderer->frame, "copy.glsl", "", NULL, 0,
                 (RgPipeline){.blend = viewport->shows_sky ? RG_BLEND_NONE : RG_BLEND_OVER});
    }
    return &renderer->joined;
}

static int scaled(int side, float render_scale) {
    return render_scale > 0 ? (int)fmaxf(roundf((float)side * render_scale), 1) : side;
}

static void stretch(RgRenderer *renderer, int width, int height) {
    RgGpu *gpu = renderer->frame.gpu;
    rg_texture_ensure(gpu, &renderer->shown,
                      (RgTextureShape){.format = RG_FORMAT_RGBA8, .width = width, .height = height});
    rg_gpu_target(gpu, &(RgTarget){.colors = {&renderer->shown}});
    rg_gpu_bind_texture(gpu, 0, &renderer->small, (RgSampler){0});
    rg_cover(&renderer->frame, "copy.glsl", "", NULL, 0, (RgPipeline){0});
    rg_gpu_mark(gpu, "stretch");
}

void rg_renderer_draw(RgRenderer *renderer, const RgFrameDescription *description) {
    RgFrame *frame = &renderer->frame;
    begin(renderer, description);
    int width = scaled(description->width, description->render_scale);
    int height = scaled(description->height, description->render_scale);
    RgViewport *main = aim_viewports(renderer, width, height);
    rg_lighting_follow_probes(frame, main->view.origin);
    rg_gpu_mark(frame->gpu, "prepare");
    rg_pass_lamp_shadows(frame, &renderer->lamp_shadows, &main->view);
    rg_viewport_draw(frame, main, main, &renderer->lamp_shadows, &renderer->capture);
    for (RgViewport *viewport = renderer->viewports; viewport < renderer->viewports + renderer->viewport_count;
         viewport++)
        if (viewport != main) rg_viewport_draw(frame, viewport, main, &renderer->lamp_shadows, &renderer->capture);
    renderer->light = join_viewports(renderer, width, height);

    RgTextureShape shape = {.format = RG_FORMAT_RGBA8, .width = width, .height = height};
    RgTexture *finished =
        width == description->width && height == description->height ? &renderer->shown : &renderer->small;
    renderer->smoothed = frame->environment->antialias == RG_ANTIALIAS_SMOOTH;
    rg_texture_ensure(frame->gpu, finished, shape);
    if (renderer->smoothed) rg_texture_ensure(frame->gpu, &renderer->graded, shape);
    const RgTexture *glow = rg_pass_bloom(frame, &renderer->bloom, renderer->light);
    rg_pass_tonemap(frame, renderer->light, glow, renderer->smoothed ? &renderer->graded : finished);
    if (renderer->smoothed) rg_pass_smooth(frame, &renderer->graded, finished);
    if (finished != &renderer->shown) stretch(renderer, description->width, description->height);
    for (uint32_t i = 0; i < renderer->viewport_count; i++)
        rg_pass_outlines(frame, &renderer->outlines, &renderer->viewports[i], renderer->light, &renderer->shown);
    rg_pass_overlay(frame, &renderer->overlay, description->overlay, &renderer->shown);
    renderer->whole = &renderer->shown;
    rg_stage_end_frame(frame->stage);
}

static void add_borders(RgRenderer *renderer, const RgSurround *surround) {
    RgGpu *gpu = renderer->frame.gpu;
    RgTexture *bordered = &renderer->bordered;
    rg_texture_ensure(
        gpu, bordered,
        (RgTextureShape){.format = RG_FORMAT_RGBA8, .width = surround->width, .height = surround->height});
    if (surround->scene) rg_gpu_copy(gpu, &surround->scene->shown, bordered);
    else rg_gpu_target(gpu, &(RgTarget){.colors = {bordered}, .clear_color = true});
    rg_pass_overlay(&renderer->frame, &renderer->backdrop, surround->backdrop, bordered);
    const RgTextureShape *view = &renderer->shown.shape;
    RgRect area = {surround->left, surround->height - surround->top - view->height, view->width, view->height};
    rg_gpu_target(gpu, &(RgTarget){.colors = {bordered}, .viewport = area});
    rg_gpu_bind_texture(gpu, 0, &renderer->shown, (RgSampler){.magnify_nearest = true, .minify_nearest = true});
    rg_cover(&renderer->frame, "copy.glsl", "", NULL, 0, (RgPipeline){0});
    rg_gpu_mark(gpu, "borders");
    renderer->whole = bordered;
}

void rg_renderer_surround(RgRenderer *renderer, const RgSurround *surround) {
    if (surround->width != renderer->shown.shape.width || surround->height != renderer->shown.shape.height)
        add_borders(renderer, surround);
    rg_pass_overlay(&renderer->frame, &renderer->debug_overlay, surround->debug_overlay, renderer->whole);
    rg_pass_overlay(&renderer->frame, &renderer->notice, surround->notice, renderer->whole);
}

const RgTexture *rg_renderer_picture(const RgRenderer *renderer) {
    return renderer->whole;
}

void rg_renderer_present(RgRenderer *renderer) {
    rg_gpu_copy_to_window(renderer->frame.gpu, renderer->whole);
}

// Returns the first `kept` bytes of each pixel, top row first.
static void *read_upright(const RgTexture *texture, size_t pixel_size, size_t kept) {
    size_t width = (size_t)texture->shape.width, height = (size_t)texture->shape.height;
    uint8_t *stored = rg_alloc(width * height, pixel_size), *upright = rg_alloc(width * height, kept);
    rg_texture_read(texture, stored, width * height * pixel_size);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            memcpy(upright + (y * width + x) * kept, stored + ((height - 1 - y) * width + x) * pixel_size, kept);
    free(stored);
    return upright;
}

RgImage rg_renderer_read_shown(RgRenderer *renderer) {
    return (RgImage){renderer->whole->shape.width, renderer->whole->shape.height, read_upright(renderer->whole, 4, 4)};
}

RgLinearImage rg_renderer_read_light(RgRenderer *renderer) {
    const RgTexture *light = renderer->light;
    RgTexture smoothed = {0};
    // A frame smooths its edges after tone mapping, where that is cheapest, so this picture needs its own pass.
    if (renderer->smoothed) {
        rg_texture_ensure(renderer->frame.gpu, &smoothed, light->shape);
        rg_pass_smooth(&renderer->frame, light, &smoothed);
    }
    RgLinearImage image = {light->shape.width, light->shape.height,
                           read_upright(smoothed.id ? &smoothed : light, sizeof(RgVec4), sizeof(RgVec3))};
    rg_texture_destroy(renderer->frame.gpu, &smoothed);
    return image;
}
