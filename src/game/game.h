// A game as it lies on disk: its folder, its levels and its settings. Simulations share it and never change it.
#pragma once
#include "game/config.h"

typedef struct {
    char *folder;
    char *name;                       // The folder's own.
    char *save_folder;                // NULL if the user has no home.
    RgTexts level_names, level_paths; // A game starts in the first. scene.glb is called "main".
    RgConfig config;
    bool config_unreadable; // It was reported, and `config` holds the defaults.
} RgGame;

// `path` is a game's folder, or a level. Reports what is wrong, and returns NULL if there is no level.
RgGame *rg_game_open(const char *path, RgReport *report);
// For an editor: the same, but a scene file need not exist yet, and a folder with no level gets a scene.json.
RgGame *rg_game_begin(const char *path, RgReport *report);
void rg_game_close(RgGame *game);                                           // Ignores NULL.
void rg_game_find_new_levels(RgGame *game);                                 // Those saved since it was opened.
const char *rg_game_level_path(const RgGame *game, const char *level_name); // For one of its `level_names`.
