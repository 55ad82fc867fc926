#include "platform/player_options.h"

#include <string.h>

static const char *const quality_names[RG_QUALITY_COUNT] = {"low", "medium", "high"};
static const double least_render_scale = 0.25;

static RgQuality find_quality(const json_t *name) {
    RgQuality quality = 0;
    while (quality < RG_QUALITY_COUNT &&
           !(json_is_string(name) && strcmp(json_string_value(name), quality_names[quality]) == 0))
        quality++;
    return quality;
}

static bool is_share(const json_t *value, double least) {
    return json_is_number(value) && json_number_value(value) >= least && json_number_value(value) <= 1;
}

static bool read_buttons(const json_t *names, RgButtons *buttons, RgError *err) {
    *buttons = (RgButtons){0};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        RgButtons one;
        if (!rg_input_map_buttons(&(RgInputMap){0}, name ? name : "", &one, (RgWhere){0}, err)) return false;
        rg_buttons_add(buttons, rg_button_find(name));
    }
    return json_is_array(names) || rg_fail(err, (RgWhere){0}, "a binding is a list of keys and buttons");
}

bool rg_player_options_check(const json_t *chosen, RgError *err) {
    RgWhere nowhere = {0};
    if (!json_is_object(chosen)) return rg_fail(err, nowhere, "the options are not a table");
    const char *key, *name;
    json_t *value, *item;
    json_object_foreach ((json_t *)chosen, key, value) {
        bool is_volumes = strcmp(key, "volumes") == 0, is_bindings = strcmp(key, "bindings") == 0;
        if ((strcmp(key, "fullscreen") == 0 || strcmp(key, "vsync") == 0) && !json_is_boolean(value))
            return rg_fail(err, nowhere, "set %s to true or false", key);
        if (strcmp(key, "render_scale") == 0 && !is_share(value, least_render_scale))
            return rg_fail(err, nowhere, "set render_scale from %g to 1", least_render_scale);
        if (strcmp(key, "quality") == 0 && find_quality(value) == RG_QUALITY_COUNT)
            return rg_fail(err, nowhere, "set quality to :low, :medium or :high");
        if ((is_volumes || is_bindings || strcmp(key, "game") == 0) && !json_is_object(value))
            return rg_fail(err, nowhere, "%s is not a table", key);
        json_object_foreach (value, name, item) {
            if (is_volumes && !is_share(item, 0))
                return rg_fail(err, nowhere, "set the volume of %s from 0 to 1", name);
            if (is_bindings && !read_buttons(item, &(RgButtons){0}, err)) return false;
        }
    }
    return true;
}

static RgButtons bound(const json_t *bindings, const char *name, const char *sign, RgButtons usual) {
    char *key = rg_format("%s%s", name, sign);
    RgButtons buttons;
    RgError err;
    bool chosen = read_buttons(json_object_get(bindings, key), &buttons, &err);
    free(key);
    return chosen ? buttons : usual;
}

static void resolve(RgPlayerOptions *options) {
    const RgOptionValues *usual = &options->usual;
    const json_t *fullscreen = json_object_get(options->chosen, "fullscreen"),
                 *vsync = json_object_get(options->chosen, "vsync"),
                 *scale = json_object_get(options->chosen, "render_scale"),
                 *quality = json_object_get(options->chosen, "quality"),
                 *bindings = json_object_get(options->chosen, "bindings");
    rg_input_map_free(&options->now.input_map);
    options->now = (RgOptionValues){fullscreen ? json_is_true(fullscreen) : usual->fullscreen,
                                    vsync ? json_is_true(vsync) : usual->vsync,
                                    scale ? (float)json_number_value(scale) : usual->render_scale,
                                    quality ? find_quality(quality) : usual->quality};
    RG_EACH (action, usual->input_map.actions)
        rg_input_map_add_action(&options->now.input_map, action->name)->buttons =
            bound(bindings, action->name, "", action->buttons);
    RG_EACH (axis, usual->input_map.axes) {
        RgNamedAxis *copy = rg_input_map_add_axis(&options->now.input_map, axis->name);
        copy->negative = bound(bindings, axis->name, "-", axis->negative);
        copy->positive = bound(bindings, axis->name, "+", axis->positive);
        memcpy(copy->weights, axis->weights, sizeof copy->weights);
    }
    options->revision++;
}

void rg_player_options_init(RgPlayerOptions *options, const RgInputMap *input_map, bool fullscreen, bool vsync) {
    *options = (RgPlayerOptions){.chosen = json_object()};
    rg_player_options_set_usual(options, input_map, fullscreen, vsync);
}

void rg_player_options_set_usual(RgPlayerOptions *options, const RgInputMap *input_map, bool fullscreen, bool vsync) {
    options->usual = (RgOptionValues){fullscreen, vsync, 1, RG_QUALITY_HIGH, *input_map};
    resolve(options);
}

void rg_player_options_free(RgPlayerOptions *options) {
    rg_input_map_free(&options->now.input_map);
    json_decref(options->chosen);
}

bool rg_player_options_choose(RgPlayerOptions *options, const json_t *chosen, RgError *err) {
    if (!rg_player_options_check(chosen, err)) return false;
    if (json_equal(chosen, options->chosen)) return true;
    json_decref(options->chosen);
    options->chosen = json_deep_copy(chosen);
    resolve(options);
    return true;
}

static void describe_binding(json_t *bindings, const char *name, const char *sign, const RgButtons *buttons) {
    json_t *names = json_array();
    for (RgButton button = 0; button < rg_button_count(); button++)
        if (rg_buttons_has(buttons, button)) json_array_append_new(names, json_string(rg_button_name(button)));
    char *key = rg_format("%s%s", name, sign);
    json_object_set_new(bindings, key, names);
    free(key);
}

json_t *rg_player_options_describe(const RgPlayerOptions *options) {
    const RgOptionValues *now = &options->now;
    json_t *bindings = json_object();
    RG_EACH (axis, now->input_map.axes) {
        describe_binding(bindings, axis->name, "-", &axis->negative);
        describe_binding(bindings, axis->name, "+", &axis->positive);
    }
    RG_EACH (action, now->input_map.actions) describe_binding(bindings, action->name, "", &action->buttons);
    json_t *all =
        json_pack("{s:b, s:b, s:f, s:s, s:{}, s:{}}", "fullscreen", now->fullscreen, "vsync", now->vsync,
                  "render_scale", (double)now->render_scale, "quality", quality_names[now->quality], "volumes", "game");
    json_object_update(all, options->chosen);
    json_object_set_new(all, "bindings", bindings);
    return all;
}
