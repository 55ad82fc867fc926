// What a player has chosen in a game's options menu. docs/options.md describes the JSON.
#pragma once
#include <jansson.h>

#include "platform/input_map.h"

typedef enum { RG_QUALITY_LOW, RG_QUALITY_MEDIUM, RG_QUALITY_HIGH, RG_QUALITY_COUNT } RgQuality;

typedef struct {
    bool fullscreen, vsync;
    float render_scale;
    RgQuality quality;
    RgInputMap input_map;
} RgOptionValues;

typedef struct {
    RgOptionValues usual; // The game's own. Its map is borrowed.
    json_t *chosen;       // Only what the player changed, so that the rest follows the game's updates.
    RgOptionValues now;   // The two together.
    uint32_t revision;    // Rises with each change.
} RgPlayerOptions;

// With nothing chosen. `input_map` outlives it.
void rg_player_options_init(RgPlayerOptions *options, const RgInputMap *input_map, bool fullscreen, bool vsync);
// Replaces those, and keeps what was chosen.
void rg_player_options_set_usual(RgPlayerOptions *options, const RgInputMap *input_map, bool fullscreen, bool vsync);
void rg_player_options_free(RgPlayerOptions *options);

// Passes over keys that it does not know, and controls that the game no longer has.
bool rg_player_options_check(const json_t *chosen, RgError *err);
bool rg_player_options_choose(RgPlayerOptions *options, const json_t *chosen, RgError *err); // Checks, and copies it.
// Every option as it now is, in the form of `chosen`, as a new reference.
json_t *rg_player_options_describe(const RgPlayerOptions *options);
