// The file that marks a folder as an export, and tells its program where the game is.
#include <string.h>

#include "base/tree.h"
#include "game/export/parts.h"

static const char format[] = "redgem export";

json_t *rg_export_manifest_read(const char *folder, RgError *err) {
    char *path = rg_path_join(folder, RG_EXPORT_MANIFEST), *text = rg_file_read_text(path, 1 << 20, err);
    json_t *manifest = text ? json_loads(text, 0, NULL) : NULL;
    const char *kind = "", *start;
    int version = 0;
    bool whole = json_unpack(manifest, "{s:s, s:i, s:s}", "format", &kind, "version", &version, "game", &start) == 0 &&
                 strcmp(kind, format) == 0 && version == RG_EXPORT_VERSION;
    if (!whole) {
        rg_fail(err, (RgWhere){.file = path}, "%s",
                !text ? "is missing or cannot be read; keep the program in its folder, with all that was beside it"
                : version > RG_EXPORT_VERSION ? "was written by a newer redgem; export again with that one"
                                              : "is damaged; unpack or export the game again");
        json_decref(manifest);
    }
    free(text);
    free(path);
    return whole ? manifest : NULL;
}

bool rg_export_manifest_write(const char *folder, const char *start, RgError *err) {
    RgTexts names = rg_folder_list(folder);
    json_t *entries = json_array();
    RG_EACH (name, names) json_array_append_new(entries, json_string(*name));
    json_t *manifest = json_pack("{s:s, s:i, s:s, s:s, s:o}", "format", format, "version", RG_EXPORT_VERSION, "redgem",
                                 RG_VERSION, "game", start, "entries", entries);
    char *path = rg_path_join(folder, RG_EXPORT_MANIFEST), *text = json_dumps(manifest, JSON_INDENT(1));
    bool ok = text ? rg_file_write(path, text, strlen(text), err)
                   : rg_fail(err, (RgWhere){.file = start}, "has a name that is not UTF-8; rename it");
    free(text);
    free(path);
    json_decref(manifest);
    rg_texts_free(&names);
    return ok;
}

char *rg_exported_game_find(RgError *err) {
    char *program = rg_path_of_program(), *folder = rg_path_folder(program ? program : "");
    json_t *manifest = rg_export_manifest_read(folder, err);
    char *path =
        manifest ? rg_format("%s/" RG_EXPORT_GAME "/%s", folder, json_string_value(json_object_get(manifest, "game")))
                 : NULL;
    json_decref(manifest);
    free(folder);
    free(program);
    return path;
}
