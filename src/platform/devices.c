#include "platform/devices.h"

#include <SDL3/SDL.h>
#include <math.h>

#include "base/array.h"
#include "platform/desktop.h"

struct RgDevices {
    RgWindow *window;
    float dead_zone;
    bool closed, captured, typing;
    RgInput next;
    RG_ARRAY(SDL_Gamepad *) gamepads;
    void (*sink)(void *user, const RgEvent *event); // Or NULL.
    void *sink_user;
};

// clang-format off
// Keys go by where they are on a US keyboard, so that WASD is the same cluster in every layout.
// Those that are not here have the name that SDL gives them.
static const char *const key_names[SDL_SCANCODE_COUNT] = {
    [SDL_SCANCODE_CAPSLOCK] = "caps_lock", [SDL_SCANCODE_PAGEUP] = "page_up", [SDL_SCANCODE_PAGEDOWN] = "page_down",
    [SDL_SCANCODE_KP_PLUS] = "keypad_plus", [SDL_SCANCODE_KP_MINUS] = "keypad_minus",
    [SDL_SCANCODE_KP_MULTIPLY] = "keypad_multiply", [SDL_SCANCODE_KP_DIVIDE] = "keypad_divide",
    [SDL_SCANCODE_KP_PERIOD] = "keypad_period",
};

static const char *const mouse_button_names[] = {
    [SDL_BUTTON_LEFT] = "mouse_left", [SDL_BUTTON_MIDDLE] = "mouse_middle", [SDL_BUTTON_RIGHT] = "mouse_right",
    [SDL_BUTTON_X1] = "mouse_back", [SDL_BUTTON_X2] = "mouse_forward",
};

static const char *const gamepad_button_names[SDL_GAMEPAD_BUTTON_COUNT] = {
    [SDL_GAMEPAD_BUTTON_SOUTH] = "gamepad_a", [SDL_GAMEPAD_BUTTON_EAST] = "gamepad_b",
    [SDL_GAMEPAD_BUTTON_WEST] = "gamepad_x", [SDL_GAMEPAD_BUTTON_NORTH] = "gamepad_y",
    [SDL_GAMEPAD_BUTTON_BACK] = "gamepad_back", [SDL_GAMEPAD_BUTTON_START] = "gamepad_start",
    [SDL_GAMEPAD_BUTTON_DPAD_UP] = "gamepad_up", [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = "gamepad_down",
    [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = "gamepad_left", [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = "gamepad_right",
    [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = "left_shoulder", [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = "right_shoulder",
    [SDL_GAMEPAD_BUTTON_LEFT_STICK] = "left_stick_click", [SDL_GAMEPAD_BUTTON_RIGHT_STICK] = "right_stick_click",
};
// clang-format on

static void set_button(RgDevices *devices, const char *name, bool down) {
    if (name) rg_input_set_button(&devices->next, rg_button_find(name), down);
}

static bool any_gamepad_holds(const RgDevices *devices, SDL_GamepadButton button) {
    RG_EACH (gamepad, devices->gamepads)
        if (SDL_GetGamepadButton(*gamepad, button)) return true;
    return false;
}

static void plug_in(RgDevices *devices, SDL_JoystickID id) {
    SDL_Gamepad *gamepad = SDL_GetGamepadFromID(id) ? NULL : SDL_OpenGamepad(id);
    if (gamepad) RG_PUSH(devices->gamepads, gamepad);
}

static void unplug(RgDevices *devices, SDL_JoystickID id) {
    for (uint32_t i = devices->gamepads.count; i-- > 0;) {
        if (SDL_GetGamepadID(devices->gamepads.items[i]) != id) continue;
        SDL_CloseGamepad(devices->gamepads.items[i]);
        RG_SWAP_REMOVE(devices->gamepads, i);
    }
}

// The dead zone is round and the rest of the travel is stretched, so that slow and diagonal moves are still possible.
static void read_stick(RgDevices *devices, SDL_GamepadAxis across, SDL_GamepadAxis down, RgAxis x, RgAxis y) {
    float best_x = 0, best_y = 0, best = devices->dead_zone;
    RG_EACH (gamepad, devices->gamepads) {
        float raw_x = (float)SDL_GetGamepadAxis(*gamepad, across) / SDL_JOYSTICK_AXIS_MAX;
        float raw_y = (float)-SDL_GetGamepadAxis(*gamepad, down) / SDL_JOYSTICK_AXIS_MAX;
        float length = hypotf(raw_x, raw_y);
        if (length <= best) continue;
        float stretch = (fminf(length, 1) - devices->dead_zone) / (1 - devices->dead_zone) / length;
        best = length;
        best_x = raw_x * stretch;
        best_y = raw_y * stretch;
    }
    rg_input_set_axis(&devices->next, x, best_x);
    rg_input_set_axis(&devices->next, y, best_y);
}

static void read_trigger(RgDevices *devices, SDL_GamepadAxis trigger, RgAxis axis) {
    float most = 0, rest = devices->dead_zone / 2; // Triggers return to rest more surely than sticks.
    RG_EACH (gamepad, devices->gamepads)
        most = fmaxf(most, (float)SDL_GetGamepadAxis(*gamepad, trigger) / SDL_JOYSTICK_AXIS_MAX);
    rg_input_set_axis(&devices->next, axis, fmaxf(most - rest, 0) / (1 - rest));
}

// All gamepads act as one. Presses arrive as events, so that none is missed; a release waits for every gamepad.
static void read_gamepads(RgDevices *devices) {
    for (SDL_GamepadButton button = 0; button < SDL_GAMEPAD_BUTTON_COUNT; button++)
        if (!any_gamepad_holds(devices, button)) set_button(devices, gamepad_button_names[button], false);
    read_stick(devices, SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_LEFTY, RG_AXIS_LEFT_STICK_X, RG_AXIS_LEFT_STICK_Y);
    read_stick(devices, SDL_GAMEPAD_AXIS_RIGHTX, SDL_GAMEPAD_AXIS_RIGHTY, RG_AXIS_RIGHT_STICK_X, RG_AXIS_RIGHT_STICK_Y);
    read_trigger(devices, SDL_GAMEPAD_AXIS_LEFT_TRIGGER, RG_AXIS_LEFT_TRIGGER);
    read_trigger(devices, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, RG_AXIS_RIGHT_TRIGGER);
}

static void move_pointer(RgDevices *devices, const SDL_MouseMotionEvent *motion) {
    float density = SDL_GetWindowPixelDensity(rg_window_native(devices->window));
    devices->next.pointer_x = motion->x * density;
    devices->next.pointer_y = motion->y * density;
    devices->next.axes[RG_AXIS_MOUSE_X] += motion->xrel;
    devices->next.axes[RG_AXIS_MOUSE_Y] += motion->yrel;
}

// Of the key or the mouse button that it is about, or NULL.
static const char *button_name(const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_UP)
        return event->button.button < RG_COUNT(mouse_button_names) ? mouse_button_names[event->button.button] : NULL;
    if (event->type != SDL_EVENT_KEY_DOWN && event->type != SDL_EVENT_KEY_UP) return NULL;
    SDL_Scancode code = event->key.scancode;
    return code >= SDL_SCANCODE_COUNT ? NULL : key_names[code] ? key_names[code] : SDL_GetScancodeName(code);
}

static void tell_sink(const RgDevices *devices, const SDL_Event *native) {
    const char *name = button_name(native);
    RgEvent event;
    if (rg_desktop_translate(devices->window, native, name ? rg_button_find(name) : RG_NO_BUTTON, &event))
        devices->sink(devices->sink_user, &event);
}

static void take_event(RgDevices *devices, const SDL_Event *event) {
    if (devices->sink) tell_sink(devices, event);
    switch (event->type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED: devices->closed = true; break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if (!event->key.repeat) set_button(devices, button_name(event), event->key.down);
        break;
    case SDL_EVENT_TEXT_INPUT: rg_input_type(&devices->next, event->text.text); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: set_button(devices, button_name(event), event->button.down); break;
    case SDL_EVENT_MOUSE_MOTION: move_pointer(devices, &event->motion); break;
    case SDL_EVENT_MOUSE_WHEEL: devices->next.axes[RG_AXIS_MOUSE_WHEEL] += event->wheel.y; break;
    case SDL_EVENT_GAMEPAD_ADDED: plug_in(devices, event->gdevice.which); break;
    case SDL_EVENT_GAMEPAD_REMOVED: unplug(devices, event->gdevice.which); break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        if (event->gbutton.button < SDL_GAMEPAD_BUTTON_COUNT)
            set_button(devices, gamepad_button_names[event->gbutton.button], true);
        break;
    default: break;
    }
}

RgDevices *rg_devices_open(RgWindow *window, float dead_zone) {
    RgDevices *devices = RG_NEW(RgDevices, 1);
    devices->window = window;
    devices->dead_zone = dead_zone;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_InitSubSystem(SDL_INIT_GAMEPAD); // Should it fail, the keyboard and the mouse still work.
    return devices;
}

void rg_devices_close(RgDevices *devices) {
    if (!devices) return;
    RG_EACH (gamepad, devices->gamepads) SDL_CloseGamepad(*gamepad);
    free(devices->gamepads.items);
    free(devices);
}

void rg_devices_set_dead_zone(RgDevices *devices, float dead_zone) {
    devices->dead_zone = dead_zone;
}

void rg_devices_listen(RgDevices *devices, void (*sink)(void *user, const RgEvent *event), void *user) {
    devices->sink = sink;
    devices->sink_user = user;
}

bool rg_devices_poll(RgDevices *devices) {
    for (SDL_Event event; SDL_PollEvent(&event);) take_event(devices, &event);
    read_gamepads(devices);
    rg_window_size(devices->window, &devices->next.view_width, &devices->next.view_height);
    return !devices->closed;
}

RgInput rg_devices_take(RgDevices *devices) {
    return rg_input_take(&devices->next);
}

void rg_devices_capture_mouse(RgDevices *devices, bool capture) {
    if (capture != devices->captured) SDL_SetWindowRelativeMouseMode(rg_window_native(devices->window), capture);
    devices->captured = capture;
}

void rg_devices_expect_typing(RgDevices *devices, bool typing) {
    if (typing != devices->typing) (typing ? SDL_StartTextInput : SDL_StopTextInput)(rg_window_native(devices->window));
    devices->typing = typing;
}
