#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "cli/command.h"

// Games from games/, with names such as "starter/scripts/coin.rb". CMakeLists.txt chooses them.
extern const RgEmbeddedFile rg_template_files[];

// The file's path within `template`, or NULL if it belongs to another.
static const char *path_in_template(const RgEmbeddedFile *file, const char *template) {
    const char *slash = strchr(file->name, '/');
    return rg_span_matches((RgSpan){file->name, (int)(slash - file->name)}, template) ? slash + 1 : NULL;
}

static bool template_exists(const char *template) {
    for (const RgEmbeddedFile *file = rg_template_files; file->name; file++)
        if (path_in_template(file, template)) return true;
    return false;
}

// The first level's source is named after the game.
static char *destination(const char *folder, const char *relative) {
    if (strchr(relative, '/') || !rg_text_ends_with(relative, ".blend")) return rg_path_join(folder, relative);
    char *real = rg_path_real(folder), *name = rg_format("%s.blend", rg_path_name(real ? real : folder));
    char *path = rg_path_join(folder, name);
    free(name);
    free(real);
    return path;
}

static bool check_free(const RgEmbeddedFile *file, const char *path, RgError *err) {
    (void)file;
    return !rg_path_exists(path) || rg_fail(err, (RgWhere){.file = path},
                                            "already exists, so nothing was written; choose a new or empty folder");
}

static bool write_file(const RgEmbeddedFile *file, const char *path, RgError *err) {
    return rg_file_write(path, file->data, (size_t)(file->end - file->data), err);
}

static bool for_each_file(const char *template, const char *folder,
                          bool (*act)(const RgEmbeddedFile *file, const char *path, RgError *err), RgError *err) {
    bool ok = true;
    for (const RgEmbeddedFile *file = rg_template_files; ok && file->name; file++) {
        const char *relative = path_in_template(file, template);
        if (!relative) continue;
        char *path = destination(folder, relative);
        ok = act(file, path, err);
        free(path);
    }
    return ok;
}

static RgExitStatus new_game(const RgArguments *arguments) {
    const char *folder = arguments->operand, *template = rg_option_text(arguments, "--template");
    if (!template) template = "starter";
    if (!template_exists(template)) {
        rg_usage_error(arguments->command, "\"%s\" is not a template; choose from " RG_TEMPLATE_NAMES, template);
        return RG_EXIT_USAGE;
    }
    RgError err;
    if (!rg_folder_make(folder, &err) || !for_each_file(template, folder, check_free, &err) ||
        !for_each_file(template, folder, write_file, &err)) {
        fprintf(stderr, "%s: %s\n", rg_severity_name(RG_PROBLEM), err.text);
        return RG_EXIT_FAILURE;
    }
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    printf("Made a game in %s. Play it with: redgem run %s%s%s\n", folder, quote, folder, quote);
    return RG_EXIT_SUCCESS;
}

static const RgOption options[] = {{"--template", "NAME", "the game to start from: " RG_TEMPLATE_NAMES " (starter)"},
                                   {0}};

const RgCommand rg_command_new = {"new", "DIR", "Starts a game in a folder.", options, new_game};
