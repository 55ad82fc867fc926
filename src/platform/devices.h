// The keyboard, mouse and gamepads of a window, gathered into input records. Main thread only.
#pragma once
#include "platform/input.h"
#include "platform/window.h"

typedef struct RgDevices RgDevices;

// `dead_zone` is the share of a stick's travel that counts as rest. Close it before the window.
RgDevices *rg_devices_open(RgWindow *window, float dead_zone);
void rg_devices_close(RgDevices *devices); // Ignores NULL.
void rg_devices_set_dead_zone(RgDevices *devices, float dead_zone);

// For a tool: `sink` also hears of each event as it is polled. See platform/desktop.h.
typedef struct RgEvent RgEvent;
void rg_devices_listen(RgDevices *devices, void (*sink)(void *user, const RgEvent *event), void *user);

// Takes in what has happened since the last call. Returns false once the player has closed the window.
bool rg_devices_poll(RgDevices *devices);
// The record for one step: everything that was polled since the last one.
RgInput rg_devices_take(RgDevices *devices);
// Hides the pointer and holds it in the window, so that the mouse can move without limit.
void rg_devices_capture_mouse(RgDevices *devices, bool capture);
// Records hold typed text only while this is on, since an input method would otherwise take the game's keys.
void rg_devices_expect_typing(RgDevices *devices, bool typing);
