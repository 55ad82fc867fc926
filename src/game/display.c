#include "game/display.h"

#include "base/text.h"
#include "platform/card.h"
#include "platform/window.h"
#include "render/renderer.h"

struct RgDisplay {
    RgWindow *window;
    RgGpu *gpu;
    RgRenderer *renderer;
    const RgWorld *observed;
    RgEnvironment environment; // As the last frame was drawn.
    bool headless, measure, has_frame;
};

static RgWindow *open_window(const RgDisplayOptions *options, RgReport *report, RgError *err) {
    RgWindowOptions window = {options->title,    options->width,      options->height,
                              options->headless, options->fullscreen, options->vsync};
    bool offloaded = rg_card_request(rg_card_choice(options->gpu, report), "/");
    RgWindow *opened = rg_window_open(&window, err);
    if (opened || !offloaded) return opened;
    rg_report(report, RG_WARNING, (RgWhere){0}, "the chosen graphics card did not start, so the screen's own is tried");
    rg_card_withdraw_request();
    return rg_window_open(&window, err);
}

RgDisplay *rg_display_open(const RgDisplayOptions *options, RgReport *report, RgError *err) {
    RgDisplay *display = RG_NEW(RgDisplay, 1);
    *display = (RgDisplay){
        .window = open_window(options, report, err), .headless = options->headless, .measure = options->measure};
    if (display->window) display->gpu = rg_gpu_create(err);
    int most = display->gpu ? rg_gpu_info(display->gpu)->max_texture_side : 0;
    if (display->gpu && options->width <= most && options->height <= most) {
        rg_report(report, RG_NOTE, (RgWhere){0}, "graphics card: %s", rg_gpu_info(display->gpu)->name);
        display->renderer = rg_renderer_create(display->gpu, options->game_folder, report);
        return display;
    }
    if (display->gpu)
        rg_fail(err, (RgWhere){0}, "this graphics card draws at most %d pixels a side; choose a smaller size", most);
    rg_display_close(display);
    return NULL;
}

void rg_display_close(RgDisplay *display) {
    if (!display) return;
    rg_renderer_destroy(display->renderer);
    rg_gpu_destroy(display->gpu);
    rg_window_close(display->window);
    free(display);
}

RgWindow *rg_display_window(RgDisplay *display) {
    return display->window;
}

void rg_display_observe(RgDisplay *display, RgWorld *world) {
    // A new world may lie where a freed one did, but nothing watches it yet.
    if (world != display->observed || !rg_world_is_watched(world, RG_WATCHER_RENDER)) {
        rg_renderer_reset(display->renderer);
        rg_world_watch(world, RG_WATCHER_RENDER,
                       RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_TELEPORT | RG_CHANGE_LOOK);
        display->observed = world;
    }
    rg_renderer_observe(display->renderer, world);
    rg_world_clear_changes(world, RG_WATCHER_RENDER);
}

// The costly settings, held down. None is ever raised.
static RgEnvironment at_quality(RgEnvironment look, RgQuality quality) {
    if (quality == RG_QUALITY_HIGH) return look;
    bool low = quality == RG_QUALITY_LOW;
    look.msaa = glm_min(look.msaa, low ? 0 : 2);
    look.shadow_cascades = glm_min(look.shadow_cascades, low ? 1 : 2);
    look.shadow_distance = fminf(look.shadow_distance, low ? 40 : 100);
    look.light_shadows = glm_min(look.light_shadows, low ? 0 : 4);
    look.shadow_softness = look.ambient_occlusion = 0;
    if (low) look.reflections = look.bloom = 0;
    return look;
}

void rg_display_draw(RgDisplay *display, const RgPicture *picture) {
    display->environment = at_quality(*rg_world_environment(picture->world), picture->options->quality);
    RgFrameDescription frame = {.world = picture->world,
                                .environment = &display->environment,
                                .render_scale = picture->options->render_scale,
                                .seconds = picture->seconds,
                                .blend = picture->blend,
                                .overlay = picture->overlay,
                                .debug_overlay = picture->debug_overlay,
                                .debug_lines = picture->debug_lines};
    rg_window_size(display->window, &frame.width, &frame.height);
    if (frame.width < 1 || frame.height < 1) return;
    rg_gpu_begin_frame(display->gpu, display->measure);
    rg_renderer_draw(display->renderer, &frame);
    if (!display->headless) rg_renderer_present(display->renderer);
    rg_gpu_end_frame(display->gpu);
    rg_window_present(display->window);
    display->has_frame = true;
}

bool rg_display_save(RgDisplay *display, const char *path, RgError *err) {
    RgWhere where = {.file = path};
    if (!display->has_frame)
        return rg_fail(err, where, "no frame was drawn, so there is nothing to save; run for at least one");
    bool ok;
    if (rg_text_ends_with(path, ".pfm")) {
        RgLinearImage light = rg_renderer_read_light(display->renderer);
        ok = rg_image_write_pfm(&light, path, err);
        free(light.pixels);
    } else if (rg_text_ends_with(path, ".png")) {
        RgImage shown = rg_renderer_read_shown(display->renderer);
        ok = rg_image_write_png(&shown, path, err);
        free(shown.pixels);
    } else ok = rg_fail(err, where, "a screenshot is a .png or a .pfm; change the ending");
    return ok;
}

void rg_display_add_stats(const RgDisplay *display, json_t *stats) {
    const RgGpuStats *counted = rg_gpu_stats(display->gpu);
    json_t *passes = json_object();
    for (uint32_t i = 0; i < counted->pass_count; i++)
        json_object_set_new(passes, counted->passes[i].name,
                            json_real(counted->passes[i].total_ms / counted->timed_frames));
    json_object_set_new(stats, "renderer", json_string(rg_gpu_info(display->gpu)->name));
    json_object_set_new(stats, "draw_calls", json_integer((json_int_t)counted->draw_calls));
    json_object_set_new(stats, "triangles", json_integer((json_int_t)counted->triangles));
    json_object_set_new(stats, "pass_ms", passes);
}
