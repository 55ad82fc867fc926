#include "game/debug_overlay.h"

#include <string.h>

#include "base/clock.h"
#include "physics/outlines.h"
#include "platform/window.h"
#include "world/transform.h"

typedef enum { HIDDEN, FIGURES, FIGURES_AND_COLLIDERS, FIGURES_AND_NAVIGATION, MODE_COUNT } Mode;

static const double seconds_a_reading = 0.5; // Figures that changed in every frame could not be read.
static const float collider_reach = 40;      // Meters from the camera.
static const float mesh_reach = 100;
static const double toward_camera = 0.004; // A share of the distance, so that a line shows on its own surface.

// Running totals.
typedef struct {
    double clock, drawing, systems[RG_SYSTEM_COUNT];
    uint64_t frames;
} Totals;

struct RgDebugOverlay {
    Mode mode;
    RgButton key;
    RgUi *ui; // NULL until it is first shown.
    RgWidget *rows;
    uint64_t frames;
    Totals read; // At the last reading.
    RgDebugLines lines;
};

RgDebugOverlay *rg_debug_overlay_create(void) {
    RgDebugOverlay *overlay = RG_NEW(RgDebugOverlay, 1);
    overlay->key = rg_button_find("f3");
    return overlay;
}

void rg_debug_overlay_destroy(RgDebugOverlay *overlay) {
    if (!overlay) return;
    rg_ui_destroy(overlay->ui);
    free(overlay->lines.items);
    free(overlay);
}

void rg_debug_overlay_take_input(RgDebugOverlay *overlay, const RgInput *input) {
    if (rg_buttons_has(&input->pressed, overlay->key)) overlay->mode = (overlay->mode + 1) % MODE_COUNT;
}

RG_PRINTF(3, 4) static void add_row(RgDebugOverlay *overlay, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *figure = rg_format_list(format, arguments);
    va_end(arguments);
    for (int column = 0; column < 2; column++) {
        RgError err;
        RgWidget *cell = rg_ui_add(overlay->ui, RG_WIDGET_LABEL, overlay->rows->id, &err);
        cell->size = 15;
        cell->align = column ? RG_ALIGN_RIGHT : RG_ALIGN_LEFT;
        cell->color.w = column ? 1 : 0.7F;
        rg_ui_set_text(overlay->ui, &cell->text, column ? figure : name, &err);
    }
    free(figure);
}

static void write_figures(RgDebugOverlay *overlay, const Totals *now, const RgDisplay *display) {
    if (!overlay->ui) overlay->ui = rg_ui_create();
    rg_ui_clear(overlay->ui);
    rg_ui_removed(overlay->ui)->count = 0;
    RgWidget *rows = overlay->rows = rg_ui_add(overlay->ui, RG_WIDGET_PANEL, 0, &(RgError){0});
    rg_widget_style_as_card(rows);
    rows->anchor = RG_ANCHOR_LEFT;
    rows->offset.x = 16;
    rows->flow = RG_FLOW_GRID;
    rows->columns = 2;
    rows->gap = 1;

    const Totals *read = &overlay->read;
    double to_ms = 1000.0 / (double)(now->frames - read->frames), frame_ms = (now->clock - read->clock) * to_ms;
    add_row(overlay, "frames a second", "%.0f", frame_ms > 0 ? 1000 / frame_ms : 0);
    add_row(overlay, "frame", "%.2f ms", frame_ms);
    for (RgSystem system = 0; system < RG_SYSTEM_COUNT; system++)
        add_row(overlay, rg_system_name(system), "%.2f ms", (now->systems[system] - read->systems[system]) * to_ms);
    add_row(overlay, "render", "%.2f ms", (now->drawing - read->drawing) * to_ms);
    json_t *stats = json_object();
    rg_display_add_stats(display, stats);
    add_row(overlay, "draw calls", "%lld", json_integer_value(json_object_get(stats, "draw_calls")));
    add_row(overlay, "triangles", "%lld", json_integer_value(json_object_get(stats, "triangles")));
    json_decref(stats);
}

static void outline(RgDebugOverlay *overlay, const RgSim *sim) {
    RgObjectId camera = rg_world_camera(sim->world);
    RgPoint eye = camera.generation ? rg_transform_position(sim->world, camera) : rg_point(0, 0, 0);
    overlay->lines.count = 0;
    if (overlay->mode == FIGURES_AND_NAVIGATION) rg_nav_outline(sim->nav, eye, mesh_reach, &overlay->lines);
    else rg_physics_outline(sim->physics, eye, collider_reach, &overlay->lines);
    RG_EACH (line, overlay->lines) {
        line->from = rg_point_lerp(line->from, eye, toward_camera);
        line->to = rg_point_lerp(line->to, eye, toward_camera);
    }
}

void rg_debug_overlay_show(RgDebugOverlay *overlay, const RgSim *sim, const RgFrameTimes *times, RgDisplay *display,
                           RgPicture *picture) {
    Totals now = {rg_clock_seconds(), times->seconds_drawing, .frames = ++overlay->frames};
    memcpy(now.systems, sim->seconds_in, sizeof now.systems);
    if (!overlay->read.frames) overlay->read.clock = now.clock;
    if (overlay->mode == FIGURES_AND_NAVIGATION && !rg_nav_stats(sim->nav).tiles) overlay->mode = HIDDEN;
    if (overlay->mode == HIDDEN) {
        overlay->read = now;
        overlay->rows = NULL;
        return;
    }
    if (!overlay->rows || now.clock - overlay->read.clock >= seconds_a_reading) {
        write_figures(overlay, &now, display);
        overlay->read = now;
    }
    int width, height;
    rg_window_size(rg_display_window(display), &width, &height);
    picture->debug_overlay = rg_ui_draw(overlay->ui, width, height, 1);
    if (overlay->mode == FIGURES) return;
    outline(overlay, sim);
    picture->debug_lines = &overlay->lines;
}
