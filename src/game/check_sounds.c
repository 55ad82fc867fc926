#include "game/check_sounds.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "world/object.h"

enum { DEEPEST_FOLDER = 8, MOST_SCRIPT_BYTES = 16 << 20 };

typedef void Visitor(RgSim *sim, const char *path);

// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`, which also ends a loop of links.
static void visit_files(RgSim *sim, const char *folder, int depth, Visitor *visit) {
    RgTexts names = folder && depth < DEEPEST_FOLDER ? rg_folder_list(folder) : (RgTexts){0};
    RG_EACH (name, names) {
        char *path = rg_path_join(folder, *name);
        if (rg_folder_exists(path)) visit_files(sim, path, depth + 1, visit);
        else visit(sim, path);
        free(path);
    }
    rg_texts_free(&names);
}

static void check_sound(RgSim *sim, const char *path) {
    static const char *const unplayable[] = {".mp3", ".flac", ".opus", ".m4a", ".aif", ".aiff"};
    RgReport *report = rg_world_report(sim->world);
    for (size_t i = 0; i < RG_COUNT(unplayable); i++)
        if (rg_text_ends_with(path, unplayable[i]))
            rg_report(report, RG_WARNING, (RgWhere){.file = path}, "cannot be played; convert it to Ogg Vorbis or WAV");
    if (!rg_text_ends_with(path, ".wav") && !rg_text_ends_with(path, ".ogg")) return;
    RgError err;
    RgSoundClip *clip = rg_sound_clip_load(path, &err);
    if (!clip) rg_report_error(report, RG_PROBLEM, &err);
    rg_sound_clip_destroy(clip);
}

// The quoted text that `arguments` start with, if that is the whole of the first argument. The caller frees it.
static char *literal_name(const char *arguments) {
    const char *quote = arguments + strspn(arguments, "( ");
    const char *end = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : NULL;
    if (!end || memchr(quote, '\\', (size_t)(end - quote))) return NULL;
    char next = end[1 + strspn(end + 1, " ")];
    return next && strchr("+%.*<", next) ? NULL : rg_format("%.*s", (int)(end - quote - 1), quote + 1);
}

static void check_line(RgSim *sim, char *line, RgWhere where) {
    static const char *const calls[] = {"Sound.play", "Music.play"};
    line[strcspn(line, "#")] = '\0'; // Drops a comment, and leaves a name with #{...} in it unclosed.
    for (size_t i = 0; i < RG_COUNT(calls); i++) {
        for (const char *call = strstr(line, calls[i]); call; call = strstr(call + 1, calls[i])) {
            char *name = call > line && isalnum((unsigned char)call[-1]) ? NULL : literal_name(call + strlen(calls[i]));
            if (name) rg_audio_clip(sim->audio, name, where);
            free(name);
        }
    }
}

static void check_script(RgSim *sim, const char *path) {
    RgError reported_with_the_scripts;
    if (!rg_text_ends_with(path, ".rb")) return;
    char *text = rg_file_read_text(path, MOST_SCRIPT_BYTES, &reported_with_the_scripts), *rest = text;
    for (int line = 1; rest; line++) check_line(sim, strsep(&rest, "\n"), (RgWhere){.file = path, .line = line});
    free(text);
}

void rg_check_sound_files(RgSim *sim) {
    char *sounds = rg_path_find(sim->game->folder, "sounds"), *scripts = rg_path_find(sim->game->folder, "scripts");
    visit_files(sim, sounds, 0, check_sound);
    visit_files(sim, scripts, 0, check_script);
    free(sounds);
    free(scripts);
}

void rg_check_level_sounds(RgSim *sim) {
    for (uint32_t slot = 0; slot < rg_world_slot_count(sim->world); slot++) {
        const RgObject *object = rg_world_slot(sim->world, slot);
        if (object && object->settings.sound.name[0])
            rg_audio_clip(sim->audio, object->settings.sound.name, rg_object_where(object));
    }
}
