// A game's own names for its controls: actions such as "jump" and axes such as "horizontal".
#pragma once
#include "base/array.h"
#include "platform/input.h"

typedef struct {
    char *name;
    RgButtons buttons;
} RgAction;

typedef struct {
    char *name;
    RgButtons negative, positive;
    float weights[RG_AXIS_COUNT]; // What each stick, trigger or mouse axis adds.
} RgNamedAxis;

// All zeroes is an empty map.
typedef struct {
    RG_ARRAY(RgAction) actions;
    RG_ARRAY(RgNamedAxis) axes;
} RgInputMap;

// Each gives an empty entry to fill, in place of any earlier one of that name. It moves when another is added.
RgAction *rg_input_map_add_action(RgInputMap *map, const char *name);
RgNamedAxis *rg_input_map_add_axis(RgInputMap *map, const char *name);
void rg_input_map_free(RgInputMap *map);

// The buttons of the action with this name, else the button itself. An error offers the nearest spelling.
bool rg_input_map_buttons(const RgInputMap *map, const char *name, RgButtons *out, RgWhere where, RgError *err);
// The game's axis with this name, else a device's own. The result has no name.
bool rg_input_map_axis(const RgInputMap *map, const char *name, RgNamedAxis *out, RgWhere where, RgError *err);

// A tap shorter than a step counts as down for that step.
bool rg_input_down(const RgInput *input, const RgButtons *buttons);
bool rg_input_pressed(const RgInput *input, const RgButtons *buttons);
bool rg_input_released(const RgInput *input, const RgButtons *buttons); // And none of them is still held.
// Buttons, sticks and triggers together give -1 to 1. The mouse adds to that without limit.
float rg_input_axis(const RgInput *input, const RgNamedAxis *axis);
