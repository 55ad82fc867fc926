// What a tool needs from the desktop beyond a game's input records. Main thread only.
#pragma once
#include "platform/devices.h"

typedef enum {
    RG_EVENT_MOVE,
    RG_EVENT_BUTTON, // A key or a mouse button.
    RG_EVENT_WHEEL,
    RG_EVENT_TEXT,
    RG_EVENT_DROP,   // Of a file, from another program.
    RG_EVENT_EXPOSE, // The window must be drawn again.
    RG_EVENT_CLOSE,
} RgEventKind;

typedef struct RgEvent {
    RgEventKind kind;
    double seconds;         // By rg_clock_seconds.
    float x, y;             // Pixels from the top left.
    float moved_x, moved_y; // Pixels; for the wheel, notches away from the user.
    RgButton button;        // By what is printed on the key, as shortcuts go. Or RG_NO_BUTTON.
    RgButton place;         // By where the key is, as games go. Or RG_NO_BUTTON.
    bool down, repeat;
    const char *text; // What was typed, or the file's path.
} RgEvent;

void rg_desktop_wait(double seconds);     // Returns as soon as there is something to poll.
float rg_desktop_scale(RgWindow *window); // Pixels in a point.

typedef enum { RG_CURSOR_ARROW, RG_CURSOR_TEXT, RG_CURSOR_ACROSS, RG_CURSOR_UP_DOWN, RG_CURSOR_COUNT } RgCursor;

void rg_desktop_set_cursor(RgCursor cursor);
char *rg_desktop_clipboard(void); // The caller frees it.
void rg_desktop_set_clipboard(const char *text);
bool rg_desktop_open(const char *path, RgError *err); // In the program that the user has for such files.

// For devices.c. False if a tool has no use for it.
union SDL_Event;
bool rg_desktop_translate(RgWindow *window, const union SDL_Event *native, RgButton place, RgEvent *event);
