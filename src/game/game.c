#include "game/game.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

static bool is_level(const char *path) {
    return rg_text_ends_with(path, ".glb") || rg_text_ends_with(path, ".gltf");
}

// Takes `path`, which may be NULL. Of two levels with one name, the first added stays.
static void add_level(RgGame *game, char *path) {
    if (!path) return;
    const char *file = rg_path_name(path), *dot = strrchr(file, '.');
    char *name = rg_format("%.*s", dot ? (int)(dot - file) : (int)strlen(file), file);
    if (rg_text_matches(name, "scene")) {
        free(name);
        name = rg_copy_text("main");
    }
    if (rg_game_level_path(game, name)) {
        free(name);
        free(path);
        return;
    }
    RG_PUSH(game->level_names, name);
    RG_PUSH(game->level_paths, path);
}

static void add_levels_of_folder(RgGame *game) {
    add_level(game, rg_path_find(game->folder, "scene.glb"));
    add_level(game, rg_path_find(game->folder, "scene.gltf"));
    char *scenes = rg_path_find(game->folder, "scenes");
    RgTexts names = scenes ? rg_folder_list(scenes) : (RgTexts){0};
    RG_EACH (name, names)
        if (is_level(*name)) add_level(game, rg_path_join(scenes, *name));
    rg_texts_free(&names);
    free(scenes);
}

static char *folder_name(const char *folder) {
    char *real = realpath(folder, NULL), *name = rg_copy_text(rg_path_name(real ? real : folder));
    free(real);
    return name;
}

// A level in scenes/ belongs to the game around that folder.
static char *folder_of_level(const char *path) {
    char *folder = rg_path_folder(path), *name = folder_name(folder);
    if (rg_text_matches(name, "scenes")) {
        char *outer =
            rg_text_matches(rg_path_name(folder), "scenes") ? rg_path_folder(folder) : rg_path_join(folder, "..");
        free(folder);
        folder = outer;
    }
    free(name);
    return folder;
}

static const char *why_not_a_game(const char *path) {
    if (rg_folder_exists(path)) return NULL;
    if (!rg_file_exists(path)) return "does not exist; name a game's folder, or a .glb or .gltf file";
    if (rg_text_ends_with(path, ".blend"))
        return "is a Blender file; export it as scene.glb, and name that or its folder";
    if (rg_text_ends_with(path, ".json")) return "is not a glTF level; name the game's folder, or a .glb or .gltf file";
    return NULL;
}

RgGame *rg_game_open(const char *path, RgReport *report) {
    const char *fault = why_not_a_game(path);
    if (fault) {
        rg_report(report, RG_PROBLEM, (RgWhere){.file = path}, "%s", fault);
        return NULL;
    }
    RgGame *game = RG_NEW(RgGame, 1);
    game->folder = rg_folder_exists(path) ? rg_copy_text(path) : folder_of_level(path);
    if (rg_file_exists(path)) add_level(game, rg_copy_text(path));
    add_levels_of_folder(game);
    if (!game->level_names.count) {
        rg_report(report, RG_PROBLEM, (RgWhere){.file = path}, "has no scene.glb; export the level there from Blender");
        rg_game_close(game);
        return NULL;
    }
    game->name = folder_name(game->folder);
    char *saves = rg_format("saves/%s", game->name), *config_path = rg_path_find(game->folder, "game.json");
    game->save_folder = rg_path_user_data(saves);
    game->config_unreadable = !rg_config_read(&game->config, config_path, report);
    free(config_path);
    free(saves);
    return game;
}

void rg_game_close(RgGame *game) {
    if (!game) return;
    rg_config_free(&game->config);
    rg_texts_free(&game->level_names);
    rg_texts_free(&game->level_paths);
    free(game->save_folder);
    free(game->name);
    free(game->folder);
    free(game);
}

void rg_game_find_new_levels(RgGame *game) {
    add_levels_of_folder(game);
}

const char *rg_game_level_path(const RgGame *game, const char *level_name) {
    for (uint32_t i = 0; i < game->level_names.count; i++)
        if (strcmp(game->level_names.items[i], level_name) == 0) return game->level_paths.items[i];
    return NULL;
}
