#include "game/import.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"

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
    const char *temporary = getenv("TMPDIR");
    import->folder = rg_format("%s/redgem-import-XXXXXX", temporary && temporary[0] ? temporary : "/tmp");
    if (!mkdtemp(import->folder)) {
        rg_fail(err, (RgWhere){.file = import->folder}, "cannot be made: %s; set TMPDIR", strerror(errno));
        return false;
    }
    import->log = rg_path_join(import->folder, "log");
    bool ok = true;
    for (const RgEmbeddedFile *file = rg_blender_files; ok && file->name; file++) {
        char *path = rg_path_join(import->folder, file->name);
        ok = rg_file_write(path, file->data, (size_t)(file->end - file->data), err);
        free(path);
    }
    return ok;
}

static void remove_scripts(const Import *import) {
    RgTexts names = rg_folder_list(import->folder);
    RG_EACH (name, names) {
        char *path = rg_path_join(import->folder, *name);
        unlink(path);
        free(path);
    }
    rg_texts_free(&names);
    rmdir(import->folder);
}

// Returns 0, or the reason as an errno.
static int start_blender(const Import *import, pid_t *process) {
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
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, import->log, O_WRONLY | O_CREAT, 0600);
    // A running game blocks the signals that end it, and Blender would inherit that.
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(process, import->blender, &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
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
    pid_t process;
    int failure = start_blender(import, &process), status = 0;
    if (failure == ENOENT)
        return rg_fail(err, import->where,
                       "importing needs Blender, and \"%s\" was not found; install Blender, or set BLENDER to its path",
                       import->blender);
    if (failure)
        return rg_fail(err, import->where, "Blender (\"%s\") cannot be started: %s; set BLENDER to its path",
                       import->blender, strerror(failure));
    rg_report(report, RG_NOTE, import->where, "importing it with Blender");
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    char *reason = read_log(import, report);
    bool ok = status == 0 && rg_file_exists(import->prefab);
    if (!ok)
        rg_fail(err, import->where, "Blender could not import it: %.500s; see that it opens in Blender",
                WIFSIGNALED(status) ? "Blender crashed"
                : reason            ? reason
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

static char *prefab_path(const RgImportOptions *options) {
    const char *file = rg_path_name(options->source), *dot = strrchr(file, '.');
    char *folder = rg_path_find(options->game_folder, "prefabs");
    if (!folder) folder = rg_path_join(options->game_folder, "prefabs");
    char *path = rg_format("%s/%.*s.glb", folder, dot ? (int)(dot - file) : (int)strlen(file), file);
    free(folder);
    return path;
}

char *rg_import_prefab(const RgImportOptions *options, RgReport *report, RgError *err) {
    const char *blender = options->blender ? options->blender : getenv("BLENDER");
    char *here = realpath(".", NULL);
    Import import = {blender && blender[0] ? blender : "blender",
                     {.file = options->source},
                     here ? rg_path_join(here, options->source) : rg_copy_text(options->source),
                     prefab_path(options)};
    bool ok = check_request(options, &import, err) && unpack_scripts(&import, err) && run_blender(&import, report, err);
    if (import.log) remove_scripts(&import);
    void *texts[] = {here, import.source, import.folder, import.log, ok ? NULL : import.prefab};
    for (size_t i = 0; i < RG_COUNT(texts); i++) free(texts[i]);
    return ok ? import.prefab : NULL;
}
