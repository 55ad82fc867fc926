// A window with an OpenGL 4.5 core context, or the context alone. Main thread only.
#pragma once
#include "base/error.h"

typedef struct RgWindow RgWindow;

typedef struct {
    const char *title;
    int width, height;
    bool headless; // Needs no display and shows nothing.
    bool fullscreen, vsync;
    // The size grows with a dense display's scale, and shrinks to fit a small one. Otherwise it is in pixels.
    bool suit_display;
} RgWindowOptions;

RgWindow *rg_window_open(const RgWindowOptions *options, RgError *err);
void rg_window_close(RgWindow *window);                               // Ignores NULL.
void rg_window_size(const RgWindow *window, int *width, int *height); // In pixels.
void rg_window_set_fullscreen(RgWindow *window, bool fullscreen);
void rg_window_set_title(RgWindow *window, const char *title);
void rg_window_resize(RgWindow *window, int width, int height); // As when it was opened.
void rg_window_set_vsync(RgWindow *window, bool vsync);
void rg_window_present(RgWindow *window);
void (*rg_window_find_gl_function(const char *name))(void); // Once one is open.
struct SDL_Window *rg_window_native(RgWindow *window);      // For the rest of platform/.
