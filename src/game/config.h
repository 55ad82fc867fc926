// A game's game.json.
#pragma once
#include "game/network/settings.h"
#include "game/screen.h"
#include "physics/physics.h"
#include "platform/input_map.h"

enum { RG_MAX_VIEW_SIDE = 16384 };

typedef struct {
    const char *title; // NULL if it has none.
    int width, height;
    bool fullscreen, vsync;
    RgScreen screen;
    RgInputMap input_map;
    float dead_zone;
    RgLayers layers;
    RgNetworkSettings network;
    json_t *document; // Holds the texts above.
} RgConfig;

// `path` may be NULL, for the defaults. A bad value is reported and keeps its default. Returns false if the file as a
// whole cannot be read. Either way `config` is usable, and must be freed.
bool rg_config_read(RgConfig *config, const char *path, RgReport *report);
void rg_config_free(RgConfig *config);
