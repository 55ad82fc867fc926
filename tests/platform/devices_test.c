// SDL's events and a virtual gamepad stand in for a player.
#include <SDL3/SDL.h>

#include "platform/devices.h"
#include "support/test.h"

// In place of window.c, which would load a graphics driver.
struct RgWindow {
    SDL_Window *native;
};

void rg_window_size(const RgWindow *window, int *width, int *height) {
    SDL_GetWindowSizeInPixels(window->native, width, height);
}

SDL_Window *rg_window_native(RgWindow *window) {
    return window->native;
}

typedef struct {
    RgWindow window;
    RgDevices *devices;
} Desk;

static int open_desk(void **state) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Desk *desk = *state = RG_NEW(Desk, 1);
    if (SDL_Init(SDL_INIT_VIDEO)) desk->window.native = SDL_CreateWindow("desk", 64, 32, 0);
    desk->devices = rg_devices_open(&desk->window, 0.2F);
    return !desk->window.native;
}

static int close_desk(void **state) {
    Desk *desk = *state;
    rg_devices_close(desk->devices);
    SDL_Quit();
    free(desk);
    return 0;
}

static RgInput next_step(void **state) {
    Desk *desk = *state;
    assert_true(rg_devices_poll(desk->devices));
    return rg_devices_take(desk->devices);
}

static bool has(RgButtons set, const char *name) {
    return rg_buttons_has(&set, rg_button_find(name));
}

static void send_key(SDL_Scancode key, bool down) {
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = key, .down = down}});
}

TEST(every_named_key_can_be_tapped_within_a_step) {
    for (SDL_Scancode key = 0; key < SDL_SCANCODE_COUNT; key++) {
        send_key(key, true);
        send_key(key, false);
    }
    RgInput input = next_step(state);
    for (RgButton key = 0; key < rg_button_find("mouse_left"); key++)
        if (!rg_buttons_has(&input.pressed, key) || !rg_buttons_has(&input.released, key) ||
            rg_buttons_has(&input.down, key))
            fail_msg("%s was not tapped", rg_button_name(key));
    assert_false(has(next_step(state).pressed, "a"));
}

TEST(shift_is_down_while_either_key_is) {
    send_key(SDL_SCANCODE_LSHIFT, true);
    send_key(SDL_SCANCODE_RSHIFT, true);
    send_key(SDL_SCANCODE_LSHIFT, false);
    assert_true(has(next_step(state).down, "shift"));
    send_key(SDL_SCANCODE_RSHIFT, false);
    assert_true(has(next_step(state).released, "shift"));
}

TEST(a_gamepad_can_be_plugged_in_used_and_pulled_out) {
    SDL_VirtualJoystickDesc pad;
    SDL_INIT_INTERFACE(&pad);
    pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
    pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&pad);
    next_step(state);
    SDL_Joystick *hands = SDL_GetJoystickFromID(id);
    assert_non_null(hands);

    SDL_SetJoystickVirtualAxis(hands, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 8);
    assert_near(next_step(state).axes[RG_AXIS_LEFT_STICK_X], 0, 0);

    SDL_SetJoystickVirtualAxis(hands, SDL_GAMEPAD_AXIS_LEFTX, 0);
    SDL_SetJoystickVirtualAxis(hands, SDL_GAMEPAD_AXIS_LEFTY, (Sint16)(-0.8 * SDL_JOYSTICK_AXIS_MAX));
    SDL_SetJoystickVirtualAxis(hands, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualButton(hands, SDL_GAMEPAD_BUTTON_SOUTH, true);
    RgInput input = next_step(state);
    assert_near(input.axes[RG_AXIS_LEFT_STICK_Y], 0.75, 0.001);
    assert_near(input.axes[RG_AXIS_RIGHT_TRIGGER], 1, 0.001);
    assert_true(has(input.down, "gamepad_a") && has(input.pressed, "left_stick_up") &&
                has(input.down, "right_trigger"));

    SDL_DetachVirtualJoystick(id);
    input = next_step(state);
    assert_true(has(input.released, "gamepad_a") && has(input.released, "left_stick_up"));
    assert_near(input.axes[RG_AXIS_LEFT_STICK_Y], 0, 0);
}

TEST(closing_the_window_is_noticed) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_QUIT});
    assert_false(rg_devices_poll(((Desk *)*state)->devices));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_named_key_can_be_tapped_within_a_step),
        cmocka_unit_test(shift_is_down_while_either_key_is),
        cmocka_unit_test(a_gamepad_can_be_plugged_in_used_and_pulled_out),
        cmocka_unit_test(closing_the_window_is_noticed),
    };
    return cmocka_run_group_tests(tests, open_desk, close_desk);
}
