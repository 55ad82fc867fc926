#include "platform/desktop.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

// A layout with no Latin letters leaves the key's place, so that its shortcuts still work.
static RgButton printed_key(SDL_Keycode code, RgButton place) {
    return code >= SDLK_A && code <= SDLK_Z ? rg_button_find((char[]){(char)code, 0}) : place;
}

bool rg_desktop_translate(RgWindow *window, const SDL_Event *native, RgButton place, RgEvent *event) {
    float density = SDL_GetWindowPixelDensity(rg_window_native(window));
    double age = fmax(((double)SDL_GetTicksNS() - (double)native->common.timestamp) * 1e-9, 0);
    *event = (RgEvent){RG_EVENT_BUTTON, rg_clock_seconds() - age, .button = place, .place = place};
    switch (native->type) {
    case SDL_EVENT_MOUSE_MOTION:
        *event =
            (RgEvent){RG_EVENT_MOVE,       event->seconds,     native->motion.x * density, native->motion.y * density,
                      native->motion.xrel, native->motion.yrel};
        return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: event->down = native->button.down; return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        event->button = printed_key(native->key.key, place);
        event->down = native->key.down;
        event->repeat = native->key.repeat;
        return true;
    case SDL_EVENT_MOUSE_WHEEL:
        event->kind = RG_EVENT_WHEEL;
        event->moved_y = native->wheel.y;
        return true;
    case SDL_EVENT_TEXT_INPUT:
        event->kind = RG_EVENT_TEXT;
        event->text = native->text.text;
        return true;
    case SDL_EVENT_DROP_FILE:
        *event = (RgEvent){RG_EVENT_DROP, event->seconds, native->drop.x * density, native->drop.y * density,
                           .text = native->drop.data};
        return true;
    case SDL_EVENT_WINDOW_EXPOSED:
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED: event->kind = RG_EVENT_EXPOSE; return true;
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED: event->kind = RG_EVENT_CLOSE; return true;
    default: return false;
    }
}

void rg_desktop_wait(double seconds) {
    SDL_WaitEventTimeout(NULL, (Sint32)ceil(seconds * 1000));
}

float rg_desktop_scale(RgWindow *window) {
    return SDL_max(SDL_GetWindowDisplayScale(rg_window_native(window)), 1);
}

void rg_desktop_set_cursor(RgCursor cursor) {
    static const SDL_SystemCursor kinds[RG_CURSOR_COUNT] = {SDL_SYSTEM_CURSOR_DEFAULT, SDL_SYSTEM_CURSOR_TEXT,
                                                            SDL_SYSTEM_CURSOR_EW_RESIZE, SDL_SYSTEM_CURSOR_NS_RESIZE};
    SDL_Cursor *old = SDL_GetCursor(), *fresh = SDL_CreateSystemCursor(kinds[cursor]);
    if (fresh && SDL_SetCursor(fresh) && old != SDL_GetDefaultCursor()) SDL_DestroyCursor(old);
}

char *rg_desktop_clipboard(void) {
    char *native = SDL_GetClipboardText(), *text = rg_copy_text(native ? native : "");
    SDL_free(native);
    return text;
}

void rg_desktop_set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

bool rg_desktop_open(const char *path, RgError *err) {
    char *real = realpath(path, NULL);
    if (!real) return rg_fail(err, (RgWhere){.file = path}, "does not exist");
    char *address = rg_alloc(3 * strlen(real) + sizeof "file://", 1), *end = stpcpy(address, "file://");
    for (const unsigned char *at = (const unsigned char *)real; *at; at++)
        end += SDL_snprintf(end, 4, SDL_isalnum(*at) || strchr("/._-", *at) ? "%c" : "%%%02X", *at);
    bool ok = SDL_OpenURL(address) ||
              rg_fail(err, (RgWhere){.file = path}, "cannot be opened (%s); install xdg-utils, or open it yourself",
                      SDL_GetError());
    free(address);
    free(real);
    return ok;
}
