#include "asset/game_file.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

static char *find_with_ending(const char *game, const char *folder, const char *name, const char *ending) {
    char *found = NULL;
    for (int in_folder = 1; in_folder >= 0 && !found; in_folder--) {
        char *relative = rg_format("%s/%s%s", in_folder ? folder : ".", name, ending);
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
