// Draws a world. It reads the world and never changes it. Stays on the graphics context's thread.
#pragma once
#include "base/reload.h"
#include "gpu/texture.h"
#include "render/tool_view.h"
#include "ui/draw_list.h"
#include "world/debug_lines.h"
#include "world/environment.h"

typedef struct RgRenderer RgRenderer;

typedef struct {
    const RgWorld *world;             // As it was last observed.
    const RgEnvironment *environment; // In place of the world's, or NULL. It lasts until the next frame.
    int width, height;
    float render_scale;              // The world's picture is this much smaller, and stretched. 0 selects 1.
    double seconds;                  // The game's clock.
    float blend;                     // From 0, the step before the last, to 1, the last.
    float kept_shape;                // As for rg_view_stretch.
    const RgDrawList *overlay;       // May be NULL.
    const RgDebugLines *debug_lines; // Beside the world's own. May be NULL.
    const RgToolView *tool;          // May be NULL.
} RgFrameDescription;

// Sky pictures and shaders are found under `game_folder`, and what is wrong with them goes to `report`.
RgRenderer *rg_renderer_create(RgGpu *gpu, const char *game_folder, RgReport *report);
void rg_renderer_destroy(RgRenderer *renderer); // Ignores NULL.

// Forgets the observed world, before another one is.
void rg_renderer_reset(RgRenderer *renderer);
// Takes in one step's changes, as RG_WATCHER_RENDER recorded them. The caller then clears them.
void rg_renderer_observe(RgRenderer *renderer, const RgWorld *world);
void rg_renderer_draw(RgRenderer *renderer, const RgFrameDescription *description);

// Takes in a saved shader or picture. A shader is compiled when it is next drawn, and gives way to the last good one
// if it fails then.
RgReloadResult rg_renderer_reload_file(RgRenderer *renderer, const char *path);

// The window that a frame is shown in. Each pointer may be NULL.
typedef struct {
    int width, height;
    int left, top;                            // Of the frame, where the window is larger.
    const RgRenderer *scene;                  // Around the frame goes this one's, of the window's size,
    const RgDrawList *backdrop;               // or else this.
    const RgDrawList *debug_overlay, *notice; // Over both.
} RgSurround;

// After a frame is drawn: makes the window's picture of it.
void rg_renderer_surround(RgRenderer *renderer, const RgSurround *surround);

// These need a frame to have been drawn.
const RgTexture *rg_renderer_picture(const RgRenderer *renderer); // As shown.
void rg_renderer_present(RgRenderer *renderer);
RgImage rg_renderer_read_shown(RgRenderer *renderer);
// Scene light, anti-aliased, before exposure, bloom and tone mapping.
RgLinearImage rg_renderer_read_light(RgRenderer *renderer);
