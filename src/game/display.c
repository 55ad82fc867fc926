#include "game/display.h"

#include "base/text.h"
#include "base/thread.h"
#include "platform/card.h"
#include "platform/window.h"
#include "render/renderer.h"

// One world and what draws it.
typedef struct {
    RgRenderer *renderer;
    const RgWorld *observed;
    RgEnvironment environment; // As the last frame was drawn.
} Layer;

struct RgDisplay {
    RgWindow *window;
    RgGpu *gpu;
    Layer game, border; // The border has no renderer until it shows a scene.
    const char *game_folder;
    RgReport *report;
    bool headless, measure, has_frame;
};

typedef struct {
    const RgDisplayOptions *options;
    bool ok;
    RgError err;
} SideWork;

static void do_side_work(void *user) {
    SideWork *work = user;
    work->ok = !work->options->meanwhile || work->options->meanwhile(work->options->user, &work->err);
}

static RgWindow *open_window(const RgDisplayOptions *options, RgReport *report, RgError *err) {
    RgWindowOptions window = {options->title,      options->width, options->height,      options->headless,
                              options->fullscreen, options->vsync, options->suit_display};
    bool offloaded = rg_card_request(rg_card_choice(options->gpu, report), "/");
    // Until it is joined, the report and the environment's variables are that thread's alone.
    SideWork work = {options};
    RgThread *thread = options->meanwhile ? rg_thread_start(do_side_work, &work, "loads the level", err) : NULL;
    if (!thread) do_side_work(&work);
    RgWindow *opened = rg_window_open(&window, err);
    rg_thread_join(thread);
    if (!work.ok) {
        rg_window_close(opened);
        *err = work.err;
        return NULL;
    }
    if (opened || !offloaded) return opened;
    rg_report(report, RG_WARNING, (RgWhere){0}, "the chosen graphics card did not start, so the screen's own is tried");
    rg_card_withdraw_request();
    return rg_window_open(&window, err);
}

RgDisplay *rg_display_open(const RgDisplayOptions *options, RgReport *report, RgError *err) {
    RgDisplay *display = RG_NEW(RgDisplay, 1);
    *display = (RgDisplay){.window = open_window(options, report, err),
                           .headless = options->headless,
                           .measure = options->measure,
                           .game_folder = options->game_folder,
                           .report = report};
    if (display->window) display->gpu = rg_gpu_create(err);
    int most = display->gpu ? rg_gpu_info(display->gpu)->max_texture_side : 0;
    if (display->gpu && options->width <= most && options->height <= most) {
        rg_report(report, RG_NOTE, (RgWhere){0}, "graphics card: %s", rg_gpu_info(display->gpu)->name);
        display->game.renderer = rg_renderer_create(display->gpu, options->game_folder, report);
        return display;
    }
    if (display->gpu)
        rg_fail(err, (RgWhere){0}, "this graphics card draws at most %d pixels a side; choose a smaller size", most);
    rg_display_close(display);
    return NULL;
}

void rg_display_close(RgDisplay *display) {
    if (!display) return;
    rg_renderer_destroy(display->border.renderer);
    rg_renderer_destroy(display->game.renderer);
    rg_gpu_destroy(display->gpu);
    rg_window_close(display->window);
    free(display);
}

RgWindow *rg_display_window(RgDisplay *display) {
    return display->window;
}

static void observe(Layer *layer, RgWorld *world) {
    // A new world may lie where a freed one did, but nothing watches it yet.
    if (world != layer->observed || !rg_world_is_watched(world, RG_WATCHER_RENDER)) {
        rg_renderer_reset(layer->renderer);
        rg_world_watch(world, RG_WATCHER_RENDER,
                       RG_CHANGE_LIFE | RG_CHANGE_MOVED | RG_CHANGE_TELEPORT | RG_CHANGE_LOOK);
        layer->observed = world;
    }
    rg_renderer_observe(layer->renderer, world);
    rg_world_clear_changes(world, RG_WATCHER_RENDER);
}

void rg_display_observe(RgDisplay *display, RgWorld *world) {
    observe(&display->game, world);
}

RgRenderer *rg_display_renderer(RgDisplay *display) {
    return display->game.renderer;
}

void rg_display_observe_border(RgDisplay *display, RgWorld *world) {
    if (!display->border.renderer)
        display->border.renderer = rg_renderer_create(display->gpu, display->game_folder, display->report);
    observe(&display->border, world);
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

static void draw_layer(Layer *layer, const RgPicture *picture, int width, int height) {
    layer->environment = at_quality(*rg_world_environment(picture->world), picture->options->quality);
    RgFrameDescription frame = {.world = picture->world,
                                .environment = &layer->environment,
                                .width = width,
                                .height = height,
                                .kept_shape = rg_screen_kept_shape(picture->screen),
                                .render_scale = picture->options->render_scale,
                                .seconds = picture->seconds,
                                .blend = picture->blend,
                                .overlay = picture->overlay,
                                .debug_lines = picture->debug_lines,
                                .tool = picture->tool};
    rg_renderer_draw(layer->renderer, &frame);
}

void rg_display_draw(RgDisplay *display, const RgPicture *picture) {
    RgSurround surround = {.debug_overlay = picture->debug_overlay, .notice = picture->notice};
    rg_window_size(display->window, &surround.width, &surround.height);
    if (surround.width < 1 || surround.height < 1) return;
    RgViewArea area = rg_screen_area(picture->screen, surround.width, surround.height);
    surround.left = area.left;
    surround.top = area.top;
    const RgPicture *border = area.width < surround.width || area.height < surround.height ? picture->border : NULL;
    rg_gpu_begin_frame(display->gpu, display->measure);
    if (border && border->world) {
        draw_layer(&display->border, border, surround.width, surround.height);
        surround.scene = display->border.renderer;
    } else if (border) surround.backdrop = border->overlay;
    draw_layer(&display->game, picture, area.width, area.height);
    rg_renderer_surround(display->game.renderer, &surround);
    if (!display->headless) rg_renderer_present(display->game.renderer);
    rg_gpu_end_frame(display->gpu);
    rg_window_present(display->window);
    display->has_frame = true;
}

RgGpu *rg_display_gpu(RgDisplay *display) {
    return display->gpu;
}

const RgTexture *rg_display_draw_texture(RgDisplay *display, const RgPicture *picture, int width, int height) {
    draw_layer(&display->game, picture, width, height);
    return rg_renderer_picture(display->game.renderer);
}

RgReloadResult rg_display_reload_file(RgDisplay *display, const char *path) {
    RgReloadResult result = rg_renderer_reload_file(display->game.renderer, path);
    if (!display->border.renderer) return result;
    return rg_reload_join(result, rg_renderer_reload_file(display->border.renderer, path));
}

bool rg_display_save(RgDisplay *display, const char *path, RgError *err) {
    RgWhere where = {.file = path};
    if (!display->has_frame)
        return rg_fail(err, where, "no frame was drawn, so there is nothing to save; run for at least one");
    bool ok;
    if (rg_text_ends_with(path, ".pfm")) {
        RgLinearImage light = rg_renderer_read_light(display->game.renderer);
        ok = rg_image_write_pfm(&light, path, err);
        free(light.pixels);
    } else if (rg_text_ends_with(path, ".png")) {
        RgImage shown = rg_renderer_read_shown(display->game.renderer);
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
