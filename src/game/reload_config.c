// Puts a saved game.json in place of a running game's.
#include "base/text.h"
#include "game/reload.h"

static uint32_t place_of(RgLayers *layers, const char *name) {
    uint32_t index = 0;
    while (index < layers->count && !rg_text_matches(name, layers->names[index])) index++;
    if (index == layers->count && index < RG_MAX_LAYERS) layers->names[layers->count++] = name;
    return index;
}

// Bodies know their layers by number, so each layer keeps the one that it has. One that is gone meets nothing.
static bool keep_layer_numbers(RgConfig *config, const RgLayers *running) {
    json_t *names = json_array();
    json_object_set_new(config->document, "_running_layers", names); // The old document is about to go.
    RgLayers layers = {0};
    for (uint32_t i = 0; i < running->count; i++) {
        json_array_append_new(names, json_string(running->names[i]));
        place_of(&layers, json_string_value(json_array_get(names, i)));
    }
    uint32_t places[RG_MAX_LAYERS];
    for (uint32_t i = 0; i < config->layers.count; i++) {
        places[i] = place_of(&layers, config->layers.names[i]);
        if (places[i] == RG_MAX_LAYERS) return false;
    }
    for (uint32_t a = 0; a < config->layers.count; a++)
        for (uint32_t b = 0; b < config->layers.count; b++)
            layers.meets[places[a]] |= (config->layers.meets[a] >> b & 1) << places[b];
    config->layers = layers;
    return true;
}

RgReloadResult rg_reload_config(const RgReloadTargets *targets, const char *path, RgReport *report) {
    RgConfig config, *running = &targets->game->config;
    uint32_t problems = report->counts[RG_PROBLEM];
    bool ok = rg_config_read(&config, path, report) && report->counts[RG_PROBLEM] == problems;
    if (ok && !keep_layer_numbers(&config, &running->layers)) {
        rg_report(report, RG_PROBLEM, (RgWhere){.file = path},
                  "its layers and those of the running game are over %d together; start the game again", RG_MAX_LAYERS);
        ok = false;
    }
    if (!ok) {
        rg_config_free(&config);
        return RG_RELOAD_REFUSED;
    }
    rg_config_free(running);
    *running = config;
    for (size_t i = 0; i < RG_COUNT(targets->sims); i++) {
        RgSim *sim = targets->sims[i];
        if (!sim) continue;
        rg_player_options_set_usual(&sim->player_options, &running->input_map, running->fullscreen, running->vsync);
        rg_physics_set_layers(sim->physics, &running->layers);
        rg_ui_keep_width(sim->ui, rg_screen_kept_shape(&running->screen));
    }
    return RG_RELOAD_DONE;
}
