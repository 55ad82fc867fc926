#include "asset/game_file.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_PICTURE_BYTES = 1 << 30 };

static char *find_with_ending(const char *game, const char *folder, const char *name, const char *ending) {
    char *found = NULL;
    for (int in_folder = 1; in_folder >= 0 && !found; in_folder--) {
        char *relative = in_folder ? rg_format("%s/%s%s", folder, name, ending)
                                   : rg_format("%s%s", name + strspn(name, "/"), ending);
        found = rg_path_find(game, relative);
        free(relative);
        if (found && rg_file_exists(found) && rg_path_is_inside(game, found)) break;
        free(found);
        found = NULL;
    }
    return found;
}

char *rg_game_file_find(const char *game, const char *folder, const char *name, const char *const *endings,
                        RgWhere where, RgError *err) {
    char *found = NULL;
    for (const char *const *ending = endings; *ending && !found; ending++)
        found = find_with_ending(game, folder, name, rg_text_ends_with(name, *ending) ? "" : *ending);
    if (found) return found;

    size_t folder_length = strlen(folder);
    if (strncasecmp(name, folder, folder_length) == 0 && name[folder_length] == '/') name += folder_length + 1;
    char *path = rg_path_join(game, folder);
    RgTexts names = rg_folder_list(path);
    RgSpelling spelling = {.typed = name};
    RG_EACH (candidate, names) {
        if (!strchr(name, '.')) (*candidate)[strcspn(*candidate, ".")] = '\0';
        rg_spelling_offer(&spelling, *candidate);
    }
    const char *ending = strchr(name, '.') ? "" : endings[0];
    if (spelling.best && spelling.distance)
        rg_fail(err, where, "the game has no %s/%s%s; did you mean \"%s\"?", folder, name, ending, spelling.best);
    else
        rg_fail(err, where, "the game has no %s/%s%s; put the file there, or change the property", folder, name,
                ending);
    rg_texts_free(&names);
    free(path);
    return NULL;
}

static char *find_picture(const char *game, const char *name, bool high_range, RgWhere where, RgError *err) {
    static const char *const endings[] = {".hdr", ".png", ".jpg", ".jpeg", ".webp", NULL};
    return rg_game_file_find(game, "images", name, high_range ? endings : endings + 1, where, err);
}

bool rg_game_picture_is(const char *game, const char *name, bool high_range, const char *path) {
    RgError err;
    char *meant = find_picture(game, name, high_range, (RgWhere){0}, &err);
    bool same = meant && rg_file_is_same(meant, path);
    free(meant);
    return same;
}

bool rg_game_picture_read(const char *game, const char *name, bool high_range, RgWhere where, RgImageSource *out,
                          RgError *err) {
    RgBytes file = {0};
    char *path = find_picture(game, name, high_range, where, err);
    bool ok = path && rg_file_read(path, MOST_PICTURE_BYTES, &file, err);
    *out = (RgImageSource){path, file.data, file.size};
    return ok;
}

void rg_game_picture_free(RgImageSource *source) {
    free((void *)source->name);
    free((void *)source->data);
}
