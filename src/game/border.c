#include "game/border.h"

#include "asset/game_file.h"
#include "platform/window.h"
#include "script/sharing.h"

struct RgBorder {
    const RgGame *game;
    RgReport *report;
    RgSim *sim;
    RgUi *ui;
    const RgUiImage *image;
    RgDrawList list;
    RgPicture picture;
};

static bool load_scene(RgBorder *border, RgError *err) {
    const RgConfig *config = &border->game->config;
    RgSimOptions options = {
        .view_width = config->width, .view_height = config->height, .output = stdout, .backtraces = stderr};
    border->sim = rg_sim_create(border->game, &options, border->report, err);
    if (border->sim) rg_script_leave_out_player(border->sim->script);
    if (border->sim && rg_sim_load_level(border->sim, config->screen.border_scene, err)) return true;
    rg_sim_destroy(border->sim);
    border->sim = NULL;
    return false;
}

static bool load_picture(RgBorder *border, RgError *err) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".webp", NULL};
    char *path = rg_game_file_find(border->game->folder, "images", border->game->config.screen.border_picture, endings,
                                   (RgWhere){0}, err);
    border->ui = rg_ui_create();
    if (path) border->image = rg_ui_image(border->ui, path, err);
    free(path);
    return border->image;
}

static void report_failure(const RgScreen *screen, RgReport *report, const RgError *err) {
    rg_report(report, RG_PROBLEM,
              (RgWhere){.file = "game.json", .object = screen->border_scene ? "border_scene" : "border_picture"}, "%s",
              err->text);
}

RgBorder *rg_border_create(const RgGame *game, RgReport *report) {
    const RgScreen *screen = &game->config.screen;
    if (screen->fit != RG_FIT_FIXED) return NULL;
    RgBorder *border = RG_NEW(RgBorder, 1);
    *border = (RgBorder){.game = game, .report = report};
    RgError err;
    if (screen->border_scene ? !load_scene(border, &err) : screen->border_picture && !load_picture(border, &err))
        report_failure(screen, report, &err);
    return border;
}

void rg_border_destroy(RgBorder *border) {
    if (!border) return;
    rg_sim_destroy(border->sim);
    rg_ui_destroy(border->ui);
    free(border->list.quads.items);
    free(border->list.runs.items);
    free(border);
}

RgSim *rg_border_sim(const RgBorder *border) {
    return border ? border->sim : NULL;
}

RgUi *rg_border_ui(const RgBorder *border) {
    return border ? border->ui : NULL;
}

void rg_border_step(RgBorder *border, RgDisplay *display) {
    if (!border || !border->sim) return;
    RgInput input = {.pointer_x = -1, .pointer_y = -1};
    rg_window_size(rg_display_window(display), &input.view_width, &input.view_height);
    RgError err;
    if (!rg_sim_step(border->sim, &input, &err)) rg_report_error(border->report, RG_PROBLEM, &err);
    rg_display_observe_border(display, border->sim->world);
}

// A picture covers the window and keeps its proportions, so its edges may be cut off.
static void list_backdrop(RgBorder *border, float width, float height) {
    RgDrawList *list = &border->list;
    list->quads.count = list->runs.count = 0;
    RgQuad fill = {-1, -1, width + 1, height + 1, .color[3] = 255, .clip = {0, 0, width, height}};
    for (int i = 0; i < 3; i++)
        fill.color[i] =
            (uint8_t)lrintf(rg_linear_to_srgb(fminf(border->game->config.screen.border_color.raw[i], 1)) * 255);
    RG_PUSH(list->quads, fill);
    RG_PUSH(list->runs, (RgQuadRun){1});
    if (!border->image) return;
    RgVec2 size = {{(float)border->image->image.width, (float)border->image->image.height}};
    size = glms_vec2_scale(size, fmaxf(width / size.x, height / size.y));
    RG_PUSH(list->quads, (RgQuad){(width - size.x) / 2, (height - size.y) / 2, (width + size.x) / 2,
                                  (height + size.y) / 2, .color = {255, 255, 255, 255}, .clip = fill.clip});
    RG_PUSH(list->runs, (RgQuadRun){1, border->image});
}

void rg_border_show(RgBorder *border, RgDisplay *display, RgPicture *picture) {
    if (!border) return;
    int width, height;
    rg_window_size(rg_display_window(display), &width, &height);
    picture->border = &border->picture;
    RgSim *sim = border->sim;
    if (!sim) {
        list_backdrop(border, (float)width, (float)height);
        border->picture = (RgPicture){.overlay = &border->list};
        return;
    }
    if (!sim->steps) rg_display_observe_border(display, sim->world);
    border->picture = (RgPicture){sim->world, sim->clock_before + (sim->clock - sim->clock_before) * picture->blend,
                                  picture->blend, picture->options, rg_ui_draw(sim->ui, width, height, picture->blend)};
}

void rg_border_check(const RgGame *game, RgReport *report) {
    const RgScreen *screen = &game->config.screen;
    RgError err;
    if (!screen->border_scene) rg_border_destroy(rg_border_create(game, report));
    else if (!rg_script_find_level(&game->level_names, screen->border_scene, &err))
        report_failure(screen, report, &err);
}
