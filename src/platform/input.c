#include "platform/input.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

// clang-format off
static const char *const button_names[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "space", "enter", "escape", "tab", "backspace", "caps_lock", "left", "right", "up", "down",
    "insert", "delete", "home", "end", "page_up", "page_down", "pause",
    "shift", "left_shift", "right_shift", "ctrl", "left_ctrl", "right_ctrl", "alt", "left_alt", "right_alt",
    "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave",
    "comma", "period", "slash",
    "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8",
    "keypad_9", "keypad_enter", "keypad_plus", "keypad_minus", "keypad_multiply", "keypad_divide", "keypad_period",
    "mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward",
    "gamepad_a", "gamepad_b", "gamepad_x", "gamepad_y", "gamepad_back", "gamepad_start",
    "gamepad_up", "gamepad_down", "gamepad_left", "gamepad_right",
    "left_shoulder", "right_shoulder", "left_trigger", "right_trigger", "left_stick_click", "right_stick_click",
    "left_stick_left", "left_stick_right", "left_stick_down", "left_stick_up",
    "right_stick_left", "right_stick_right", "right_stick_down", "right_stick_up",
};

static const struct {
    const char *other, *name;
} other_names[] = {
    {"return", "enter"}, {"esc", "escape"}, {"spacebar", "space"},
    {"control", "ctrl"}, {"left_control", "left_ctrl"}, {"right_control", "right_ctrl"},
    {"left_arrow", "left"}, {"right_arrow", "right"}, {"up_arrow", "up"}, {"down_arrow", "down"},
    {"-", "minus"}, {"=", "equals"}, {"[", "left_bracket"}, {"]", "right_bracket"}, {"\\", "backslash"},
    {";", "semicolon"}, {"'", "apostrophe"}, {"`", "grave"}, {",", "comma"}, {".", "period"}, {"/", "slash"},
};
// clang-format on
static_assert(RG_COUNT(button_names) <= (size_t)RG_BUTTON_WORDS * 64, "RgButtons needs another word");

static const struct {
    const char *either, *left, *right;
} modifiers[] = {
    {"shift", "left_shift", "right_shift"}, {"ctrl", "left_ctrl", "right_ctrl"}, {"alt", "left_alt", "right_alt"}};

static const struct {
    const char *name, *negative_button, *positive_button;
} axes[RG_AXIS_COUNT] = {
    [RG_AXIS_LEFT_STICK_X] = {"left_stick_x", "left_stick_left", "left_stick_right"},
    [RG_AXIS_LEFT_STICK_Y] = {"left_stick_y", "left_stick_down", "left_stick_up"},
    [RG_AXIS_RIGHT_STICK_X] = {"right_stick_x", "right_stick_left", "right_stick_right"},
    [RG_AXIS_RIGHT_STICK_Y] = {"right_stick_y", "right_stick_down", "right_stick_up"},
    [RG_AXIS_LEFT_TRIGGER] = {"left_trigger", NULL, "left_trigger"},
    [RG_AXIS_RIGHT_TRIGGER] = {"right_trigger", NULL, "right_trigger"},
    [RG_AXIS_MOUSE_X] = {"mouse_x"},
    [RG_AXIS_MOUSE_Y] = {"mouse_y"},
    [RG_AXIS_MOUSE_WHEEL] = {"mouse_wheel"},
};

int rg_button_count(void) {
    return RG_COUNT(button_names);
}

const char *rg_button_name(RgButton button) {
    return button_names[button];
}

RgButton rg_button_find(const char *name) {
    for (size_t i = 0; i < RG_COUNT(other_names); i++)
        if (rg_text_matches(name, other_names[i].other)) name = other_names[i].name;
    for (RgButton button = 0; button < rg_button_count(); button++)
        if (rg_text_matches(name, button_names[button])) return button;
    return RG_NO_BUTTON;
}

// The names are listed by device.
RgDevice rg_button_device(RgButton button) {
    for (; button >= 0; button--) {
        if (strcmp(button_names[button], "gamepad_a") == 0) return RG_DEVICE_GAMEPAD;
        if (strcmp(button_names[button], "mouse_left") == 0) return RG_DEVICE_MOUSE;
    }
    return RG_DEVICE_KEYBOARD;
}

const char *rg_axis_name(RgAxis axis) {
    return axes[axis].name;
}

bool rg_axis_find(const char *name, RgAxis *axis) {
    for (*axis = 0; *axis < RG_AXIS_COUNT; (*axis)++)
        if (rg_text_matches(name, axes[*axis].name)) return true;
    return false;
}

bool rg_buttons_meet(const RgButtons *a, const RgButtons *b) {
    for (int word = 0; word < RG_BUTTON_WORDS; word++)
        if (a->bits[word] & b->bits[word]) return true;
    return false;
}

static bool change_button(RgInput *input, RgButton button, bool down) {
    if (button == RG_NO_BUTTON || rg_buttons_has(&input->down, button) == down) return false;
    input->down.bits[button / 64] ^= (uint64_t)1 << button % 64;
    rg_buttons_add(down ? &input->pressed : &input->released, button);
    return true;
}

static bool is_down(const RgInput *input, const char *name) {
    RgButton button = rg_button_find(name);
    return button != RG_NO_BUTTON && rg_buttons_has(&input->down, button);
}

void rg_input_set_button(RgInput *input, RgButton button, bool down) {
    if (!change_button(input, button, down)) return;
    const char *name = button_names[button];
    for (size_t i = 0; i < RG_COUNT(modifiers); i++)
        if (rg_text_matches(name, modifiers[i].left) || rg_text_matches(name, modifiers[i].right))
            change_button(input, rg_button_find(modifiers[i].either),
                          is_down(input, modifiers[i].left) || is_down(input, modifiers[i].right));
}

// It lets go sooner than it takes hold, so that a stick resting on the threshold does not chatter.
static void push_toward(RgInput *input, const char *name, float amount) {
    if (name) change_button(input, rg_button_find(name), amount > (is_down(input, name) ? 0.4F : 0.5F));
}

void rg_input_set_axis(RgInput *input, RgAxis axis, float value) {
    if (input->axes[axis] == value) return;
    input->axes[axis] = value;
    push_toward(input, axes[axis].negative_button, -value);
    push_toward(input, axes[axis].positive_button, value);
}

const char *rg_input_type(RgInput *input, const char *text) {
    size_t used = strlen(input->typed);
    for (const char *next = text; rg_text_next_code_point(&next); text = next) {
        size_t size = (size_t)(next - text);
        if (used + size >= sizeof input->typed) break;
        memcpy(input->typed + used, text, size);
        used += size;
    }
    return text;
}

RgInput rg_input_take(RgInput *input) {
    RgInput finished = *input;
    input->pressed = input->released = (RgButtons){0};
    input->axes[RG_AXIS_MOUSE_X] = input->axes[RG_AXIS_MOUSE_Y] = input->axes[RG_AXIS_MOUSE_WHEEL] = 0;
    memset(input->typed, 0, sizeof input->typed);
    return finished;
}
