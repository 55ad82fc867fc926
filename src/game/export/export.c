// Builds the export in a hidden folder, and moves it into place once it has proved good.
#include <string.h>

#include "base/file_guard.h"
#include "base/text.h"
#include "base/tree.h"
#include "game/check.h"
#include "game/export/parts.h"
#include "game/network/common.h"

typedef struct {
    const RgGame *game;
    const RgExportOptions *options;
    RgReport *report;
    char *kit;        // The programs and libraries that were built for this (cmake/export.cmake).
    json_t *earlier;  // The manifest of the export that this one replaces, or NULL.
    char *work, *new; // The hidden folder, and the export within it.
    char *start;      // As in the manifest.
    RgError err;
} Export;

static bool find_kit(Export *export) {
    static const char *const places[] = {"export-kit", "../lib/redgem/export-kit"};
    char *program = rg_path_of_program(), *folder = rg_path_folder(program ? program : "");
    for (size_t i = 0; i < RG_COUNT(places) && !export->kit; i++) {
        char *kit = rg_path_join(folder, places[i]);
        if (rg_folder_exists(kit)) export->kit = kit;
        else free(kit);
    }
    if (!export->kit)
        rg_fail(&export->err, (RgWhere){.file = folder},
                "has no %s, which holds the program of an exported game; install or build redgem again", places[1]);
    free(folder);
    free(program);
    return export->kit;
}

static bool check_name(Export *export) {
    const char *name = export->game->name;
    static const char *const taken[] = {RG_EXPORT_GAME, RG_EXPORT_MANIFEST, RG_EXPORT_LIBRARIES, RG_EXPORT_LICENSES,
                                        "Containerfile"};
    bool usable = name[0] && name[0] != '.';
    for (size_t i = 0; i < RG_COUNT(taken); i++) usable = usable && strcmp(name, taken[i]) != 0;
    for (const char *letter = name; *letter; letter++) usable = usable && (uint8_t)*letter >= ' ';
    return usable || rg_fail(&export->err, (RgWhere){.file = export->game->folder},
                             "has a name that the exported program cannot have; rename the folder");
}

static bool check_destination(Export *export) {
    const char *folder = export->options->folder;
    RgWhere where = {.file = folder};
    if (rg_path_is_inside(folder, export->game->folder))
        return rg_fail(&export->err, where, "holds the game itself; choose a new or empty folder");
    RgTexts names = rg_folder_list(folder);
    bool empty = names.count == 0;
    rg_texts_free(&names);
    if (!empty) export->earlier = rg_export_manifest_read(folder, &export->err);
    return empty || export->earlier ||
           rg_fail(&export->err, where, "holds files that this redgem did not export; choose a new or empty folder");
}

static bool check_game(Export *export) {
    rg_check(export->game, export->report);
    uint32_t errors = export->report->counts[RG_PROBLEM];
    return !errors || rg_fail(&export->err, (RgWhere){.file = export->game->folder},
                              "has %u error%s, so nothing was exported; mend what is listed above", errors,
                              errors == 1 ? "" : "s");
}

static bool copy_part(Export *export, const char *part) {
    char *folder = rg_path_join(export->kit, part);
    bool ok = rg_tree_copy(folder, export->new, &export->err);
    free(folder);
    return ok;
}

static bool copy_engine(Export *export) {
    const char *part = export->options->server ? "server" : "player";
    char *from = rg_format("%s/%s-program", export->kit, part), *to = rg_path_join(export->new, export->game->name);
    bool ok = rg_file_copy(from, to, true, &export->err) && copy_part(export, part) &&
              (!export->game->config.network.texts || copy_part(export, "network"));
    free(from);
    free(to);
    return ok;
}

static char *choose_start(const Export *export) {
    if (!export->options->scene) return rg_copy_text(export->game->name);
    char *folder = rg_path_folder(export->options->scene), *real = rg_path_real(folder);
    bool in_subfolder = real && !rg_file_is_same(folder, export->game->folder);
    char *start = rg_format("%s/%s%s%s", export->game->name, in_subfolder ? rg_path_name(real) : "",
                            in_subfolder ? "/" : "", rg_path_name(export->options->scene));
    free(real);
    free(folder);
    return start;
}

static void keep_first_error(void *user, RgSeverity severity, const char *text) {
    RgError *first = user;
    if (severity == RG_PROBLEM && !first->text[0]) rg_fail(first, (RgWhere){0}, "%s", text);
}

// The game may have leant on a file outside its folder, or on one of those that are left out.
static bool check_copy(Export *export) {
    RgError first = {""};
    RgReport report = {keep_first_error, &first};
    char *path = rg_format("%s/" RG_EXPORT_GAME "/%s", export->new, export->start);
    RgGame *copy = rg_game_open(path, &report);
    if (copy) rg_check(copy, &report);
    rg_game_close(copy);
    rg_report_free(&report);
    free(path);
    const char *inside = strstr(first.text, RG_EXPORT_GAME "/");
    return !first.text[0] ||
           rg_fail(&export->err, (RgWhere){.file = export->game->folder},
                   "needs a file that is not exported; keep all that it uses in its own folder, and out of tests/: %s",
                   inside ? inside + strlen(RG_EXPORT_GAME "/") : first.text);
}

static bool build(Export *export) {
    const RgExportOptions *options = export->options;
    if (!rg_folder_make(options->folder, &export->err)) return false;
    export->work = rg_folder_make_temporary(options->folder, "export", &export->err);
    if (!export->work) return false;
    export->new = rg_path_join(export->work, "new");
    export->start = choose_start(export);
    char *files = rg_format("%s/" RG_EXPORT_GAME "/%s", export->new, export->game->name);
    bool uses_draco = false;
    bool ok = copy_engine(export) &&
              rg_export_game_files(export->game, options, files, export->report, &uses_draco, &export->err) &&
              (!uses_draco || copy_part(export, "draco")) && check_copy(export) &&
              (!options->server || rg_export_service_files(export->new, export->game->name, &export->err)) &&
              rg_export_manifest_write(export->new, export->start, &export->err);
    free(files);
    return ok;
}

static bool was_exported(const Export *export, const char *name) {
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(export->earlier, "entries"), i, entry) {
        if (json_is_string(entry) && strcmp(json_string_value(entry), name) == 0) return true;
    }
    return strcmp(name, RG_EXPORT_MANIFEST) == 0;
}

static bool move_entry(const char *from_folder, const char *to_folder, const char *name, RgError *err) {
    char *from = rg_path_join(from_folder, name), *to = rg_path_join(to_folder, name);
    bool ok = rg_tree_move(from, to, err);
    free(from);
    free(to);
    return ok;
}

// Whatever else has been put in the folder, such as a server's players, stays.
static bool move_into_place(Export *export) {
    const char *folder = export->options->folder;
    char *old = rg_path_join(export->work, "old");
    RgTexts present = rg_folder_list(folder), made = rg_folder_list(export->new);
    bool ok = rg_folder_make(old, &export->err);
    RG_EACH (name, made) {
        char *path = rg_path_join(folder, *name);
        if (ok && rg_path_exists(path) && !was_exported(export, *name))
            ok = rg_fail(&export->err, (RgWhere){.file = path}, "is in the way of the export; move it");
        free(path);
    }
    RG_EACH (name, present) ok = ok && (!was_exported(export, *name) || move_entry(folder, old, *name, &export->err));
    RG_EACH (name, made) ok = ok && move_entry(export->new, folder, *name, &export->err);
    rg_texts_free(&present);
    rg_texts_free(&made);
    free(old);
    return ok;
}

static bool pack(Export *export, RgExportResult *result) {
    char *real = rg_path_real(export->options->folder);
    const char *folder = real ? real : export->options->folder;
    result->archive = rg_format("%s.tar.gz", folder);
    bool ok = rg_export_archive(export->new, rg_path_name(folder), result->archive, &export->err);
    result->archive_size = rg_file_size(result->archive);
    free(real);
    return ok;
}

bool rg_export(const RgGame *game, const RgExportOptions *options, RgReport *report, RgExportResult *result) {
    Export export = {game, options, report};
    bool existed = rg_path_exists(options->folder);
    *result = (RgExportResult){rg_path_join(options->folder, game->name)};
    bool ok = (!options->server || rg_game_can_be_shared(game, &export.err)) && find_kit(&export) &&
              check_name(&export) && check_destination(&export) && check_game(&export) && build(&export);
    if (ok) result->size = rg_tree_size(export.new);
    ok = ok && (!options->archive || pack(&export, result)) && move_into_place(&export);
    if (!ok) rg_report_error(report, RG_PROBLEM, &export.err);
    if (export.work) rg_tree_remove(export.work);
    if (!ok && !existed) rg_folder_remove_if_empty(options->folder);
    json_decref(export.earlier);
    free(export.kit);
    free(export.work);
    free(export.new);
    free(export.start);
    return ok;
}
