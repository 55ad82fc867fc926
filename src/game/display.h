// Shows a world: in a window, or headless into a picture that can be saved. One a process at a time.
#pragma once
#include "base/reload.h"
#include "game/screen.h"
#include "gpu/texture.h"
#include "platform/player_options.h"
#include "ui/draw_list.h"
#include "world/debug_lines.h"

typedef struct RgDisplay RgDisplay;
typedef struct RgWindow RgWindow;
typedef struct RgToolView RgToolView;

typedef struct {
    const char *title;
    const char *game_folder; // Where sky pictures and shaders are found.
    const char *gpu;         // The --gpu option, or NULL.
    int width, height;
    bool headless, fullscreen;
    bool suit_display; // As in RgWindowOptions.
    bool vsync;
    bool measure; // Time each pass, and wait for the card to finish each frame.
    // If given, it runs on another thread while the driver starts, and is done when the display opens. Should it return
    // false, no display opens, and the error is left to it.
    bool (*meanwhile)(void *user, RgError *err);
    void *user;
} RgDisplayOptions;

RgDisplay *rg_display_open(const RgDisplayOptions *options, RgReport *report, RgError *err);
void rg_display_close(RgDisplay *display); // Ignores NULL.
RgWindow *rg_display_window(RgDisplay *display);

// Takes in what changed in the world. Call it after each step, or at least before drawing. It notices another world.
void rg_display_observe(RgDisplay *display, RgWorld *world);
struct RgRenderer *rg_display_renderer(RgDisplay *display);         // Of the game's world.
void rg_display_observe_border(RgDisplay *display, RgWorld *world); // The same for a border's scene.

typedef struct RgPicture {
    const RgWorld *world; // The observed one.
    double seconds;       // The game's clock.
    float blend;          // From 0, the step before the last, to 1, the last.
    const RgOptionValues *options;
    const RgDrawList *overlay, *debug_overlay; // These and the lines may be NULL.
    const RgDebugLines *debug_lines;
    // These may be NULL too. `overlay` is for the screen's view area, and the other lists for the whole window.
    const RgScreen *screen;
    const struct RgPicture *border; // Around the view area. With no world, its overlay is all of it.
    const RgDrawList *notice;       // Over everything.
    const RgToolView *tool;
} RgPicture;

// Draws it at the window's present size, and shows it.
void rg_display_draw(RgDisplay *display, const RgPicture *picture);
// For a tool that begins, composes and ends the card's frames itself. The picture lasts until the next is drawn.
RgGpu *rg_display_gpu(RgDisplay *display);
const RgTexture *rg_display_draw_texture(RgDisplay *display, const RgPicture *picture, int width, int height);
// Takes in a saved shader, sky or particle picture.
RgReloadResult rg_display_reload_file(RgDisplay *display, const char *path);
// The last frame drawn. A .png is as shown; a .pfm is linear scene light.
bool rg_display_save(RgDisplay *display, const char *path, RgError *err);
// Adds "renderer", the last frame's "draw_calls" and "triangles", and "pass_ms" to a JSON object.
void rg_display_add_stats(const RgDisplay *display, json_t *stats);
