#include "game/import.h"

#include <errno.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "base/tree.h"

extern const RgEmbeddedFile rg_blender_files[];

enum { MOST_LOG_BYTES = 256 << 20 };

typedef struct {
    const char *blender;
    RgWhere where;
    char *source; // From the root, so that Blender cannot take it for an option.
    char *prefab;
    char *folder, *log; // Temporary.
} Import;

static bool unpack_scripts(Import *import, RgError *err) {
    import->folder = rg_folder_make_scratch("redgem-import", err);
    if (!import->folder) return false;
    import->log = rg_path_join(import->folder, "log");
    bool ok = true;
    for (const RgEmbeddedFile *file = rg_blender_files; ok && file->name; file++) {
        char *path = rg_path_join(import->folder, file->name);
        ok = rg_file_write(path, file->data, (size_t)(file->end - file->data), err);
        free(path);
    }
    return ok;
}

// Returns 0, or the reason as an errno.
static int start_blender(const Import *import, long *process) {
    char *script = rg_path_join(import->folder, "import_model.py");
    // A .blend may hold scripts of its own, which importing it must not run.
    const char *words[] = {import->blender,
                           "--background",
                           "--factory-startup",
                           "--disable-autoexec",
                           "--python-exit-code",
                           "1",
                           "--python-expr",
                           "import sys; sys.dont_write_bytecode = True",
                           "--python",
                           script,
                           "--",
                           import->source,
                           import->prefab,
                           NULL};
    int failure = rg_child_start(words, import->log, process);
    free(script);
    return failure;
}

// Passes on the scripts' warnings. Returns their error, or else the last line, or NULL. The caller frees it.
static char *read_log(const Import *import, RgReport *report) {
    RgError err;
    char *log = rg_file_read_text(import->log, MOST_LOG_BYTES, &err), *rest = NULL;
    const char *reason = NULL, *last = NULL;
    for (char *line = log ? strtok_r(log, "\n", &rest) : NULL; line; line = strtok_r(NULL, "\n", &rest)) {
        last = line;
        if (strncmp(line, "error: ", strlen("error: ")) == 0) reason = line + strlen("error: ");
        if (strncmp(line, "warning: ", strlen("warning: ")) == 0)
            rg_report(report, RG_WARNING, import->where, "%s", line + strlen("warning: "));
    }
    char *words = last ? rg_copy_text(reason ? reason : last) : NULL;
    free(log);
    return words;
}

static bool run_blender(const Import *import, RgReport *report, RgError *err) {
    long process;
    int failure = start_blender(import, &process);
    if (failure == ENOENT)
        return rg_fail(err, import->where,
                       "importing needs Blender, and \"%s\" was not found; install Blender, or set BLENDER to its path",
                       import->blender);
    if (failure)
        return rg_fail(err, import->where, "Blender (\"%s\") cannot be started: %s; set BLENDER to its path",
                       import->blender, strerror(failure));
    rg_report(report, RG_NOTE, import->where, "importing it with Blender");
    RgChildEnd end = rg_child_wait(process);
    char *reason = read_log(import, report);
    bool ok = end == RG_CHILD_SUCCEEDED && rg_file_exists(import->prefab);
    if (!ok)
        rg_fail(err, import->where, "Blender could not import it: %.500s; see that it opens in Blender",
                end == RG_CHILD_CRASHED ? "Blender crashed"
                : reason                ? reason
                                        : "it gave no reason");
    free(reason);
    return ok;
}

static bool check_request(const RgImportOptions *options, const Import *import, RgError *err) {
    const char *source = options->source;
    if (!rg_file_exists(import->source))
        return rg_fail(err, import->where, "is not a file; name a .blend, .fbx or .obj");
    if (rg_text_ends_with(source, ".glb") || rg_text_ends_with(source, ".gltf"))
        return rg_fail(err, import->where, "needs no importing; copy it into the game's prefabs/");
    if (!rg_text_ends_with(source, ".blend") && !rg_text_ends_with(source, ".fbx") &&
        !rg_text_ends_with(source, ".obj"))
        return rg_fail(err, import->where, "is not a .blend, .fbx or .obj; open it in Blender and save it as a .blend");
    if (!rg_folder_exists(options->game_folder))
        return rg_fail(err, (RgWhere){.file = options->game_folder}, "is not a folder; name the game's");
    return options->replace || !rg_file_exists(import->prefab) ||
           rg_fail(err, (RgWhere){.file = import->prefab}, "exists already; pass --replace to import over it");
}

char *rg_import_destination(const RgImportOptions *options) {
    const char *file = rg_path_name(options->source), *dot = strrchr(file, '.');
    char *folder = rg_path_find(options->game_folder, "prefabs");
    if (!folder) folder = rg_path_join(options->game_folder, "prefabs");
    char *path = rg_format("%s/%.*s.glb", folder, dot ? (int)(dot - file) : (int)strlen(file), file);
    // In a prefab's name, # starts the name of a part.
    for (char *mark = path + strlen(folder); (mark = strpbrk(mark, "#\\"));) *mark = '_';
    free(folder);
    return path;
}

char *rg_import_prefab(const RgImportOptions *options, RgReport *report, RgError *err) {
    const char *blender = options->blender ? options->blender : getenv("BLENDER");
    char *here = rg_path_real(".");
    Import import = {blender && blender[0] ? blender : "blender",
                     {.file = options->source},
                     here ? rg_path_join(here, options->source) : rg_copy_text(options->source),
                     rg_import_destination(options)};
    bool ok = check_request(options, &import, err) && unpack_scripts(&import, err) && run_blender(&import, report, err);
    if (import.folder) rg_tree_remove(import.folder);
    void *texts[] = {here, import.source, import.folder, import.log, ok ? NULL : import.prefab};
    for (size_t i = 0; i < RG_COUNT(texts); i++) free(texts[i]);
    return ok ? import.prefab : NULL;
}
