// Chooses and copies the files that a player needs.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "asset/gzip.h"
#include "asset/limits.h"
#include "base/text.h"
#include "base/tree.h"
#include "game/export/parts.h"

typedef struct {
    const RgExportOptions *options;
    const char *game_folder;
    const char *lone_scene; // Set if the folder is not a game's, so that most of it has nothing to do with the scene.
    RgReport *report;
    bool *uses_draco;
    RgError *err;
} Copying;

// The folders that lead to a file.
typedef struct Trail {
    const char *folder;
    const struct Trail *outer;
} Trail;

static bool is_working_file(const char *name) {
    static const char *const endings[] = {".blend", ".blend@", ".xcf", ".psd", ".kra",  ".fbx",
                                          ".py",    ".pyc",    ".swp", ".bak", ".orig", ".lock",
                                          ".tmp",   ".tar.gz", ".zip", "-wal", "-shm",  "~"};
    for (size_t i = 0; i < RG_COUNT(endings); i++)
        if (rg_text_ends_with(name, endings[i])) return true;
    const char *backup = strcasestr(name, ".blend"); // Blender numbers its backups.
    return backup && !backup[strlen(".blend") + strspn(backup + strlen(".blend"), "0123456789")];
}

// A server that was tried in the game's folder may have left its key and its players there, under any name.
static bool is_secret(const char *path) {
    char start[32] = "";
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return strcasestr(start, "redgem key ") || strcmp(start, "SQLite format 3") == 0;
}

static bool belongs_to_lone_scene(const char *name, const char *scene) {
    size_t stem = strcspn(scene, ".");
    return (strncasecmp(name, scene, stem) == 0 && name[stem] == '.') ||
           rg_text_lists("game.json, scripts, prefabs, scenes, images, textures, sounds, shaders, fonts, data", name);
}

static bool is_wanted(const Copying *copying, const char *path, const Trail *trail) {
    const char *name = rg_path_name(path);
    if (!trail->outer && copying->lone_scene && !belongs_to_lone_scene(name, copying->lone_scene)) return false;
    if (!rg_folder_exists(path)) {
        if (!rg_file_exists(path) || is_working_file(name)) return false;
        if (!is_secret(path)) return true;
        rg_report(copying->report, RG_NOTE, (RgWhere){.file = path}, "is a key or a database, so it is left out");
        return false;
    }
    if (!trail->outer && rg_text_matches(name, "tests")) return false;
    for (; trail; trail = trail->outer)
        if (rg_path_is_inside(path, trail->folder)) return false; // A link that leads back up.
    char *manifest = rg_path_join(path, RG_EXPORT_MANIFEST);
    bool is_export = rg_file_exists(manifest) || rg_file_is_same(path, copying->options->folder);
    free(manifest);
    return !is_export;
}

static bool copy_file(const Copying *copying, const char *from, const char *to) {
    static const char draco[] = "KHR_draco_mesh_compression";
    bool is_binary = rg_text_ends_with(from, ".glb");
    if (!is_binary && !rg_text_ends_with(from, ".gltf")) return rg_file_copy(from, to, false, copying->err);
    RgBytes plain, packed = {0};
    if (!rg_file_read(from, RG_MAX_INPUT_BYTES, &plain, copying->err)) return false;
    if (rg_is_gzip(plain) || memmem(plain.data, plain.size, draco, strlen(draco))) *copying->uses_draco = true;
    if (is_binary && plain.size <= RG_MAX_GZIP_BYTES) packed = rg_gzip_pack(plain);
    // One that is mostly pictures gains too little to pay for unpacking it.
    RgBytes chosen = packed.data && packed.size < plain.size / 4 * 3 ? packed : plain;
    bool ok = rg_file_write(to, chosen.data, chosen.size, copying->err);
    free(packed.data);
    free(plain.data);
    return ok;
}

static bool copy_folder(const Copying *copying, const Trail *trail, const char *to) {
    RgTexts names = rg_folder_list(trail->folder);
    bool ok = true;
    RG_EACH (name, names) {
        char *path = rg_path_join(trail->folder, *name), *copy = rg_path_join(to, *name);
        if (ok && is_wanted(copying, path, trail)) {
            if (rg_path_is_link(path) && !rg_path_is_inside(copying->game_folder, path))
                rg_report(copying->report, RG_NOTE, (RgWhere){.file = path},
                          "is a link out of the game's folder; what it leads to is exported");
            ok = rg_folder_exists(path) ? copy_folder(copying, &(Trail){path, trail}, copy)
                                        : copy_file(copying, path, copy);
        }
        free(path);
        free(copy);
    }
    rg_texts_free(&names);
    return ok;
}

bool rg_export_game_files(const RgGame *game, const RgExportOptions *options, const char *to, RgReport *report,
                          bool *uses_draco, RgError *err) {
    Copying copying = {options, game->folder, NULL, report, uses_draco, err};
    if (options->scene && !rg_game_level_path(game, "main")) copying.lone_scene = rg_path_name(options->scene);
    return copy_folder(&copying, &(Trail){game->folder}, to);
}
