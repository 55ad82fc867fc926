#include "platform/input_map.h"

#include <math.h>

#include "base/text.h"

static RgAction *find_action(const RgInputMap *map, const char *name) {
    RG_EACH (action, map->actions)
        if (rg_text_matches(name, action->name)) return action;
    return NULL;
}

static RgNamedAxis *find_axis(const RgInputMap *map, const char *name) {
    RG_EACH (axis, map->axes)
        if (rg_text_matches(name, axis->name)) return axis;
    return NULL;
}

RgAction *rg_input_map_add_action(RgInputMap *map, const char *name) {
    RgAction *action = find_action(map, name);
    if (!action) {
        RG_PUSH(map->actions, (RgAction){.name = rg_copy_text(name)});
        action = &map->actions.items[map->actions.count - 1];
    }
    *action = (RgAction){.name = action->name};
    return action;
}

RgNamedAxis *rg_input_map_add_axis(RgInputMap *map, const char *name) {
    RgNamedAxis *axis = find_axis(map, name);
    if (!axis) {
        RG_PUSH(map->axes, (RgNamedAxis){.name = rg_copy_text(name)});
        axis = &map->axes.items[map->axes.count - 1];
    }
    *axis = (RgNamedAxis){.name = axis->name};
    return axis;
}

void rg_input_map_free(RgInputMap *map) {
    RG_EACH (action, map->actions) free(action->name);
    RG_EACH (axis, map->axes) free(axis->name);
    free(map->actions.items);
    free(map->axes.items);
    *map = (RgInputMap){0};
}

static bool fail_unknown(const RgSpelling *spelling, const char *kind, RgWhere where, RgError *err) {
    if (spelling->best)
        return rg_fail(err, where, "\"%s\" is not %s; did you mean \"%s\"?", spelling->typed, kind, spelling->best);
    return rg_fail(err, where, "\"%s\" is not %s; the manual's page on input lists the names", spelling->typed, kind);
}

bool rg_input_map_buttons(const RgInputMap *map, const char *name, RgButtons *out, RgWhere where, RgError *err) {
    const RgAction *found = find_action(map, name);
    *out = found ? found->buttons : (RgButtons){0};
    if (found) return true;
    RgButton button = rg_button_find(name);
    if (button != RG_NO_BUTTON) {
        rg_buttons_add(out, button);
        return true;
    }
    RgSpelling spelling = {.typed = name};
    RG_EACH (action, map->actions) rg_spelling_offer(&spelling, action->name);
    for (button = 0; button < rg_button_count(); button++) rg_spelling_offer(&spelling, rg_button_name(button));
    return fail_unknown(
        &spelling, map->actions.count ? "a key, a button or an action of game.json" : "a key or a button", where, err);
}

bool rg_input_map_axis(const RgInputMap *map, const char *name, RgNamedAxis *out, RgWhere where, RgError *err) {
    const RgNamedAxis *found = find_axis(map, name);
    *out = found ? *found : (RgNamedAxis){0};
    out->name = NULL;
    if (found) return true;
    RgAxis device_axis;
    if (rg_axis_find(name, &device_axis)) {
        out->weights[device_axis] = 1;
        return true;
    }
    RgSpelling spelling = {.typed = name};
    RG_EACH (axis, map->axes) rg_spelling_offer(&spelling, axis->name);
    for (RgAxis axis = 0; axis < RG_AXIS_COUNT; axis++) rg_spelling_offer(&spelling, rg_axis_name(axis));
    return fail_unknown(&spelling, map->axes.count ? "an axis of a device or of game.json" : "an axis of a device",
                        where, err);
}

bool rg_input_down(const RgInput *input, const RgButtons *buttons) {
    return rg_buttons_meet(&input->down, buttons) || rg_input_pressed(input, buttons);
}

bool rg_input_pressed(const RgInput *input, const RgButtons *buttons) {
    return rg_buttons_meet(&input->pressed, buttons);
}

bool rg_input_released(const RgInput *input, const RgButtons *buttons) {
    return rg_buttons_meet(&input->released, buttons) && !rg_buttons_meet(&input->down, buttons);
}

float rg_input_axis(const RgInput *input, const RgNamedAxis *axis) {
    float held = (float)(rg_input_down(input, &axis->positive) - rg_input_down(input, &axis->negative)), moved = 0;
    for (RgAxis source = 0; source < RG_AXIS_COUNT; source++)
        *(source < RG_AXIS_MOUSE_X ? &held : &moved) += axis->weights[source] * input->axes[source];
    return fminf(fmaxf(held, -1), 1) + moved;
}
