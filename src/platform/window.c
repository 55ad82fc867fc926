#include "platform/window.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

struct RgWindow {
    SDL_Window *native;
    SDL_GLContext context;
    RgWindowOptions options;
};

static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static bool start_video(bool headless, RgError *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // The run handles SIGINT itself, with or without a window.
    if (headless) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO))
        return rg_fail(err, (RgWhere){0}, "cannot start graphics: %s; try --headless or --no-render", SDL_GetError());
    // With no display SDL falls back to a window that nobody can see or close.
    if (!headless && !has_display() && !SDL_GetHint(SDL_HINT_VIDEO_DRIVER))
        return rg_fail(err, (RgWhere){0}, "there is no display to open a window on; set DISPLAY, or pass --headless");
    return true;
}

// In the desktop's own units: pixels under X11, and under Wayland units of `density` pixels.
static SDL_Point size_on_desktop(const RgWindowOptions *options, float density) {
    float scale = 1 / density, width = (float)options->width, height = (float)options->height;
    SDL_DisplayID display = SDL_GetPrimaryDisplay();
    SDL_Rect room;
    if (options->suit_display) {
        scale = SDL_max(SDL_GetDisplayContentScale(display), 1);
        if (has_display() && SDL_GetDisplayUsableBounds(display, &room))
            scale = SDL_min(scale, SDL_min((float)room.w / width, (float)room.h / height));
    }
    return (SDL_Point){(int)SDL_max(SDL_lroundf(width * scale), 1), (int)SDL_max(SDL_lroundf(height * scale), 1)};
}

static bool create_context(RgWindow *window, RgError *err) {
    const RgWindowOptions *options = &window->options;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0); // Or a compositor may show the desktop through the picture.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // The window only receives finished pictures.
    SDL_WindowFlags flags =
        SDL_WINDOW_OPENGL |
        (options->headless ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (options->fullscreen && !options->headless) flags |= SDL_WINDOW_FULLSCREEN;
    SDL_Point size = options->headless ? (SDL_Point){1, 1} : size_on_desktop(options, 1);
    window->native = SDL_CreateWindow(options->title ? options->title : "redgem", size.x, size.y, flags);
    if (window->native && !options->suit_display && SDL_GetWindowPixelDensity(window->native) > 1)
        rg_window_resize(window, options->width, options->height);
    if (window->native) window->context = SDL_GL_CreateContext(window->native);
    if (!window->context)
        return rg_fail(err, (RgWhere){0},
                       "redgem needs OpenGL 4.5, which this graphics card or its driver does not offer (%s); update "
                       "the driver, or install Mesa and set LIBGL_ALWAYS_SOFTWARE=1",
                       SDL_GetError());
    SDL_GL_SetSwapInterval(options->vsync && !options->headless);
    return true;
}

RgWindow *rg_window_open(const RgWindowOptions *options, RgError *err) {
    RgWindow *window = RG_NEW(RgWindow, 1);
    window->options = *options;
    if (start_video(options->headless, err) && create_context(window, err)) return window;
    rg_window_close(window);
    return NULL;
}

void rg_window_close(RgWindow *window) {
    if (!window) return;
    if (window->context) SDL_GL_DestroyContext(window->context);
    if (window->native) SDL_DestroyWindow(window->native);
    SDL_Quit();
    free(window);
}

void rg_window_size(const RgWindow *window, int *width, int *height) {
    *width = window->options.width;
    *height = window->options.height;
    if (!window->options.headless) SDL_GetWindowSizeInPixels(window->native, width, height);
}

void rg_window_set_fullscreen(RgWindow *window, bool fullscreen) {
    if (!window->options.headless) SDL_SetWindowFullscreen(window->native, fullscreen);
}

void rg_window_set_title(RgWindow *window, const char *title) {
    SDL_SetWindowTitle(window->native, title);
}

void rg_window_resize(RgWindow *window, int width, int height) {
    window->options.width = width;
    window->options.height = height;
    if (window->options.headless) return;
    SDL_Point size = size_on_desktop(&window->options, SDL_max(SDL_GetWindowPixelDensity(window->native), 1));
    SDL_SetWindowSize(window->native, size.x, size.y);
}

void rg_window_set_vsync(RgWindow *window, bool vsync) {
    if (!window->options.headless) SDL_GL_SetSwapInterval(vsync);
}

void rg_window_present(RgWindow *window) {
    if (!window->options.headless) SDL_GL_SwapWindow(window->native);
}

SDL_Window *rg_window_native(RgWindow *window) {
    return window->native;
}

void (*rg_window_find_gl_function(const char *name))(void) {
    return SDL_GL_GetProcAddress(name);
}
