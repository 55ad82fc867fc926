// Lists the game's files, and tells their kinds.
#include <string.h>

#include "base/text.h"
#include "editor/shell/files.h"
#include "editor/state.h"

// A level may be opened where it lies, such as in a home folder.
enum { MOST_FILES = 20000, MOST_FOLDERS = 2000, DEEPEST = 6 };

static bool is_in(const char *file, const char *folders) {
    const char *slash = strchr(file, '/');
    for (RgSpan folder; slash && rg_text_next_item(&folders, &folder);)
        if (folder.length == slash - file && strncasecmp(file, folder.start, (size_t)folder.length) == 0) return true;
    return false;
}

RgAssetKind rg_asset_kind(const char *file) {
    static const char *const endings[RG_ASSET_KIND_COUNT] = {[RG_ASSET_SOURCE] = "blend, fbx, obj",
                                                             [RG_ASSET_SCRIPT] = "rb",
                                                             [RG_ASSET_PICTURE] = "png, jpg, jpeg, webp, hdr",
                                                             [RG_ASSET_SOUND] = "ogg, wav",
                                                             [RG_ASSET_SHADER] = "glsl",
                                                             [RG_ASSET_BAKED_LIGHT] = "light"};
    const char *dot = strrchr(rg_path_name(file), '.');
    if (!dot) return RG_ASSET_OTHER;
    for (int kind = 0; kind < RG_ASSET_KIND_COUNT; kind++)
        if (endings[kind] && rg_text_lists(endings[kind], dot + 1)) return (RgAssetKind)kind;
    if (!rg_text_lists("glb, gltf, json", dot + 1)) return RG_ASSET_OTHER;
    if (is_in(file, "scenes, regions") || rg_text_lists("scene.glb, scene.gltf, scene.json", file))
        return RG_ASSET_LEVEL;
    return !rg_text_matches(dot + 1, "json") || is_in(file, "prefabs") ? RG_ASSET_PREFAB : RG_ASSET_DATA;
}

RgAssetLook rg_asset_look(RgAssetKind kind) {
    static const RgAssetLook looks[RG_ASSET_KIND_COUNT] = {
        [RG_ASSET_OTHER] = {"file", RG_THEME_FAINT},     [RG_ASSET_FOLDER] = {"folder", 0xc9a861ffU},
        [RG_ASSET_LEVEL] = {"level", RG_THEME_TEXT},     [RG_ASSET_PREFAB] = {"prefab", RG_THEME_PREFAB},
        [RG_ASSET_SOURCE] = {"cube", 0xf59a4dffU},       [RG_ASSET_SCRIPT] = {"gem", 0xec5a68ffU},
        [RG_ASSET_PICTURE] = {"picture", RG_THEME_GOOD}, [RG_ASSET_SOUND] = {"sound", RG_THEME_WARNING},
        [RG_ASSET_SHADER] = {"script", 0xc08cf5ffU},     [RG_ASSET_DATA] = {"settings", RG_THEME_LABEL},
        [RG_ASSET_BAKED_LIGHT] = {"sun", RG_THEME_FAINT}};
    return looks[kind];
}

const char *rg_asset_short_name(const char *file) {
    return is_in(file, "images, sounds, scripts, shaders") ? strchr(file, '/') + 1 : file;
}

bool rg_assets_is_level(const RgAssets *assets, const char *file) {
    if (rg_asset_kind(file) != RG_ASSET_LEVEL) return false;
    size_t stem = strlen(file) - strlen("json");
    RG_EACH (other, assets->files)
        if (rg_plan_is_text(file) && strncmp(*other, file, stem) == 0 && rg_text_lists("glb, gltf", *other + stem))
            return false;
    return true;
}

static void list_folder(RgAssets *assets, const char *game, const char *folder, int depth) {
    RG_PUSH(assets->folders, rg_copy_text(folder));
    char *path = rg_path_join(game, folder);
    RgTexts names = rg_folder_list(path);
    RG_EACH (name, names) {
        char *file = rg_format("%s%s%s", folder, folder[0] ? "/" : "", *name), *whole = rg_path_join(game, file);
        bool is_backup = rg_text_ends_with(file, "~") || rg_text_ends_with(file, ".blend1");
        if (rg_folder_exists(whole)) {
            if (depth < DEEPEST && assets->folders.count < MOST_FOLDERS) list_folder(assets, game, file, depth + 1);
        } else if (!is_backup && assets->files.count < MOST_FILES) RG_PUSH(assets->files, rg_copy_text(file));
        free(file);
        free(whole);
    }
    rg_texts_free(&names);
    free(path);
}

void rg_assets_follow(RgEditor *editor) {
    RgAssets *assets = &editor->assets;

    if (assets->seen_revision == editor->files_revision) return;
    assets->seen_revision = editor->files_revision;
    rg_texts_free(&assets->files);
    rg_texts_free(&assets->folders);
    assets->files = assets->folders = (RgTexts){0};
    list_folder(assets, editor->game_folder, "", 0);
    bool exists = false;
    RG_EACH (folder, assets->folders) exists |= strcmp(*folder, assets->folder) == 0;
    if (!exists) assets->folder[0] = 0;
}

void rg_assets_reveal(RgAssets *assets, const char *file) {
    int length = (int)(rg_path_name(file) - file);
    snprintf(assets->folder, sizeof assets->folder, "%.*s", length ? length - 1 : 0, file);
    snprintf(assets->chosen, sizeof assets->chosen, "%s", file);
    assets->search[0] = 0;
}

void rg_assets_open(RgEditor *editor, const char *file) {
    RgAssetKind kind = rg_asset_kind(file);
    char *path = rg_path_join(editor->game_folder, file);
    RgError err;
    if (kind == RG_ASSET_LEVEL || kind == RG_ASSET_PREFAB) rg_editor_leave(editor, path);
    else if (editor->devices) rg_editor_check(editor, rg_desktop_open(path, &err), &err);
    free(path);
}

void rg_assets_free(RgAssets *assets) {
    rg_texts_free(&assets->files);
    rg_texts_free(&assets->folders);
}
