#include "game/game.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "world/plan.h"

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

// An overlay stands for the level that it is on.
static char *level_named_by(const char *path) {
    if (!rg_plan_is_text(path)) return rg_copy_text(path);
    char *folder = rg_path_folder(path), *found = NULL;
    const char *file = rg_path_name(path);
    for (int i = 0; i < 2 && !found; i++) {
        char *name = rg_format("%.*s%s", (int)(strlen(file) - strlen(".json")), file, i ? ".gltf" : ".glb");
        found = rg_path_find(folder, name);
        free(name);
    }
    free(folder);
    return found ? found : rg_copy_text(path);
}

static void add_levels_of_folder(RgGame *game) {
    add_level(game, rg_path_find(game->folder, "scene.glb"));
    add_level(game, rg_path_find(game->folder, "scene.gltf"));
    add_level(game, rg_path_find(game->folder, "scene.json"));
    char *scenes = rg_path_find(game->folder, "scenes");
    RgTexts names = scenes ? rg_folder_list(scenes) : (RgTexts){0};
    RG_EACH (name, names) {
        char *path = rg_path_join(scenes, *name);
        if (rg_plan_is_scene_file(path)) add_level(game, level_named_by(path));
        free(path);
    }
    rg_texts_free(&names);
    free(scenes);
}

static char *folder_name(const char *folder) {
    char *real = rg_path_real(folder), *name = rg_copy_text(rg_path_name(real ? real : folder));
    free(real);
    return name;
}

// A file in scenes/, prefabs/ or regions/ belongs to the game around that folder.
static char *folder_of_level(const char *path) {
    char *folder = rg_path_folder(path), *name = folder_name(folder);
    if (rg_text_lists("scenes, prefabs, regions", name)) {
        char *outer = rg_text_matches(rg_path_name(folder), name) ? rg_path_folder(folder) : rg_path_join(folder, "..");
        free(folder);
        folder = outer;
    }
    free(name);
    return folder;
}

static const char *why_not_a_game(const char *path) {
    if (rg_folder_exists(path)) return NULL;
    if (!rg_file_exists(path)) return "does not exist; name a game's folder, or a .glb, .gltf or .json scene";
    if (rg_text_ends_with(path, ".blend"))
        return "is a Blender file; export it as scene.glb, and name that or its folder";
    if (rg_text_matches(rg_path_name(path), "game.json")) return "is a game's settings; name its folder";
    return NULL;
}

static RgGame *open_game(const char *path, bool may_be_new, RgReport *report) {
    bool is_new = may_be_new && rg_plan_is_scene_file(path) && !rg_file_exists(path) && !rg_folder_exists(path);
    const char *fault = is_new ? NULL : why_not_a_game(path);
    if (fault) {
        rg_report(report, RG_PROBLEM, (RgWhere){.file = path}, "%s", fault);
        return NULL;
    }
    RgGame *game = RG_NEW(RgGame, 1);
    game->folder = rg_folder_exists(path) ? rg_copy_text(path) : folder_of_level(path);
    if (is_new || rg_file_exists(path)) add_level(game, level_named_by(path));
    add_levels_of_folder(game);
    if (may_be_new && !game->level_names.count) add_level(game, rg_path_join(game->folder, "scene.json"));
    if (!game->level_names.count) {
        rg_report(report, RG_PROBLEM, (RgWhere){.file = path},
                  "has no scene.glb; export the level there from Blender, or write a scene.json");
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

RgGame *rg_game_open(const char *path, RgReport *report) {
    return open_game(path, false, report);
}

RgGame *rg_game_begin(const char *path, RgReport *report) {
    return open_game(path, true, report);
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
