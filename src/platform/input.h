// What one player does in one step. A plain value, so that it can be recorded, replayed, faked or sent.
#pragma once
#include "base/error.h"

// A key, a mouse or gamepad button, or a stick pushed one way. Files and scripts use names, never these numbers.
typedef int RgButton;
enum { RG_NO_BUTTON = -1, RG_BUTTON_WORDS = 3, RG_MAX_TYPED_BYTES = 64 };

typedef struct {
    uint64_t bits[RG_BUTTON_WORDS];
} RgButtons;

typedef enum {
    RG_AXIS_LEFT_STICK_X, // Sticks run from -1 to 1; right and up are positive.
    RG_AXIS_LEFT_STICK_Y,
    RG_AXIS_RIGHT_STICK_X,
    RG_AXIS_RIGHT_STICK_Y,
    RG_AXIS_LEFT_TRIGGER, // 0 to 1.
    RG_AXIS_RIGHT_TRIGGER,
    RG_AXIS_MOUSE_X, // Pixels moved in this step; right and down are positive.
    RG_AXIS_MOUSE_Y,
    RG_AXIS_MOUSE_WHEEL, // Notches in this step; away from the player is positive.
    RG_AXIS_COUNT
} RgAxis;

typedef struct {
    RgButtons down;              // At the end of the step.
    RgButtons pressed, released; // During it. A tap shorter than a step is in both.
    float axes[RG_AXIS_COUNT];
    float pointer_x, pointer_y; // Pixels from the top left of the view.
    int view_width, view_height;
    char typed[RG_MAX_TYPED_BYTES]; // UTF-8, in the player's own layout. Zeroes fill the rest.
    bool loading;                   // Background work that is due in this step is not done, so it joins a later one.
} RgInput;

typedef enum { RG_DEVICE_KEYBOARD, RG_DEVICE_MOUSE, RG_DEVICE_GAMEPAD } RgDevice;

int rg_button_count(void);
const char *rg_button_name(RgButton button);
RgButton rg_button_find(const char *name); // Forgives letter case and knows other usual names. Or RG_NO_BUTTON.
RgDevice rg_button_device(RgButton button);
const char *rg_axis_name(RgAxis axis);
bool rg_axis_find(const char *name, RgAxis *axis);

static inline bool rg_buttons_has(const RgButtons *set, RgButton button) {
    return set->bits[button / 64] >> button % 64 & 1;
}

static inline void rg_buttons_add(RgButtons *set, RgButton button) {
    set->bits[button / 64] |= (uint64_t)1 << button % 64;
}

bool rg_buttons_meet(const RgButtons *a, const RgButtons *b);

// Notes the press or release. "shift", "ctrl" and "alt" follow their left and right keys.
void rg_input_set_button(RgInput *input, RgButton button, bool down);
// A stick or trigger past halfway also holds the button of that direction.
void rg_input_set_axis(RgInput *input, RgAxis axis, float value);
// Adds as many whole letters to `typed` as fit. Returns the rest.
const char *rg_input_type(RgInput *input, const char *text);
// Returns the finished record and starts the next, which keeps only what is still held.
RgInput rg_input_take(RgInput *input);
