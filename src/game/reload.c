#include "game/reload.h"

#include <string.h>

#include "base/folder_watch.h"
#include "base/text.h"
#include "game/notice.h"
#include "game/problems.h"
#include "world/terrain.h"

struct RgReloader {
    RgReport *report;
    RgFolderWatch *watch; // Or NULL.
    RgProblems problems;
    RgNotice notice;
    uint32_t shown_revision; // Of the problems.
    RgReloadedFiles reloaded;
};

// One saved file on its way to whatever uses it.
typedef struct {
    const RgReloadTargets *targets;
    RgReport *report;
    const char *path;
} Delivery;

static bool is_under(const char *file, const char *folder) {
    return strncasecmp(file, folder, strlen(folder)) == 0;
}

// Editors' backups and half-saved copies all have other endings: "player.rb~", "#player.rb#", "scene.glb.tmp".
static RgFileKind kind_of(const char *file) {
    static const struct {
        const char *ending;
        RgFileKind kind;
    } kinds[] = {
        {".rb", RG_FILE_SCRIPT},         {".glsl", RG_FILE_SHADER}, {".png", RG_FILE_PICTURE},
        {".jpg", RG_FILE_PICTURE},       {".hdr", RG_FILE_PICTURE}, {".jpeg", RG_FILE_PICTURE},
        {".webp", RG_FILE_PICTURE},      {".ogg", RG_FILE_SOUND},   {".wav", RG_FILE_SOUND},
        {".ttf", RG_FILE_FONT},          {".otf", RG_FILE_FONT},    {".glb", RG_FILE_SCENE},
        {".gltf", RG_FILE_SCENE},        {".bin", RG_FILE_SCENE},   {".json", RG_FILE_SCENE},
        {".light", RG_FILE_BAKED_LIGHT},
    };
    if (is_under(file, "tests/")) return RG_FILE_OTHER;
    if (strcasecmp(file, "game.json") == 0) return RG_FILE_CONFIG;
    if (is_under(file, "data/") && rg_text_ends_with(file, ".json")) return RG_FILE_DATA;
    for (size_t i = 0; i < RG_COUNT(kinds); i++)
        if (rg_text_ends_with(file, kinds[i].ending)) return kinds[i].kind;
    return RG_FILE_OTHER;
}

static bool is_wanted(const char *file) {
    return kind_of(file) != RG_FILE_OTHER;
}

static RgReloadResult reload_sound(const Delivery *delivery, RgSim *sim) {
    RgSoundClips retired = {0};
    RgReloadResult result = rg_audio_reload_file(sim->audio, delivery->path, &retired);
    RG_EACH (clip, retired) {
        if (sim == delivery->targets->sims[0]) rg_speaker_drop_clip(delivery->targets->speaker, sim->audio, *clip);
        rg_sound_clip_destroy(*clip);
    }
    free(retired.items);
    return result;
}

static RgReloadResult reload_terrains(const Delivery *delivery, RgSim *sim) {
    uint32_t problems = delivery->report->counts[RG_PROBLEM];
    if (!rg_terrains_reload(sim->world, delivery->path)) return RG_RELOAD_UNUSED;
    return delivery->report->counts[RG_PROBLEM] == problems ? RG_RELOAD_DONE : RG_RELOAD_REFUSED;
}

static RgReloadResult reload_picture(const Delivery *delivery, RgSim *sim) {
    RgReloadResult result = reload_terrains(delivery, sim);
    result = rg_reload_join(result, rg_ui_reload_image(sim->ui, delivery->path, delivery->report));
    return rg_reload_join(result, rg_sim_reload_scenes(sim, delivery->path));
}

static RgReloadResult deliver_to_sim(const Delivery *delivery, RgSim *sim, RgFileKind kind) {
    switch (kind) {
    case RG_FILE_SCRIPT: return rg_script_reload_file(sim->script, delivery->path);
    case RG_FILE_DATA: return rg_script_reload_data(sim->script, delivery->path);
    case RG_FILE_SOUND: return reload_sound(delivery, sim);
    case RG_FILE_FONT: return rg_ui_reload_font(sim->ui, delivery->path, delivery->report);
    case RG_FILE_SCENE: return rg_sim_reload_scenes(sim, delivery->path);
    case RG_FILE_BAKED_LIGHT: return rg_sim_reload_baked_light(sim, delivery->path);
    case RG_FILE_PICTURE: return reload_picture(delivery, sim);
    default: return RG_RELOAD_UNUSED;
    }
}

static RgReloadResult deliver(const Delivery *delivery, RgFileKind kind) {
    const RgReloadTargets *targets = delivery->targets;
    // What was loaded from a file outlasts the file. Only a scene has a meaning in being absent, as an overlay.
    if (kind != RG_FILE_SCENE && !rg_file_exists(delivery->path)) return RG_RELOAD_UNUSED;
    if (kind == RG_FILE_CONFIG) return rg_reload_config(targets, delivery->path, delivery->report);
    if (kind == RG_FILE_SCENE) rg_game_find_new_levels(targets->game);
    RgReloadResult result = RG_RELOAD_UNUSED;
    for (size_t i = 0; i < RG_COUNT(targets->sims); i++)
        if (targets->sims[i]) result = rg_reload_join(result, deliver_to_sim(delivery, targets->sims[i], kind));
    if (kind == RG_FILE_PICTURE && targets->ui)
        result = rg_reload_join(result, rg_ui_reload_image(targets->ui, delivery->path, delivery->report));
    if ((kind == RG_FILE_PICTURE || kind == RG_FILE_SHADER) && targets->display)
        result = rg_reload_join(result, rg_display_reload_file(targets->display, delivery->path));
    return result;
}

// Returns whether it is a file that something may have lacked, so that a stopped behaviour is worth another try.
static bool take_file(RgReloader *reloader, const RgReloadTargets *targets, const char *file, RgFileKind kind) {
    char *path = rg_path_join(targets->game->folder, file);
    rg_problems_forget_file(&reloader->problems, file);
    reloader->problems.reloading = file;
    RgReloadResult result = deliver(&(Delivery){targets, reloader->report, path}, kind);
    reloader->problems.reloading = NULL;
    if (result == RG_RELOAD_DONE) RG_PUSH(reloader->reloaded, (RgReloadedFile){rg_copy_text(file), kind});
    bool is_asset = is_under(file, "images/") || is_under(file, "fonts/") || is_under(file, "prefabs/") ||
                    is_under(file, "scenes/");
    bool worth_trying = result == RG_RELOAD_DONE || (result == RG_RELOAD_UNUSED && is_asset && rg_file_exists(path));
    free(path);
    return worth_trying;
}

static void resume(RgReloader *reloader, RgSim *sim) {
    rg_script_resume(sim->script);
    RG_EACH (reloaded, reloader->reloaded) {
        if (reloaded->kind != RG_FILE_DATA) continue;
        const char *inside = strchr(reloaded->file, '/') + 1;
        char *name = rg_format("%.*s", (int)(strlen(inside) - strlen(".json")), inside);
        rg_script_tell_reload(sim->script, name);
        free(name);
    }
}

static void forget_reloaded(RgReloader *reloader) {
    RG_EACH (reloaded, reloader->reloaded) free(reloaded->file);
    reloader->reloaded.count = 0;
}

const RgReloadedFiles *rg_reloader_apply(RgReloader *reloader, const RgReloadTargets *targets, const RgTexts *files) {
    forget_reloaded(reloader);
    bool worth_trying = false;
    for (RgFileKind kind = 0; kind < RG_FILE_OTHER; kind++)
        RG_EACH (file, *files)
            if (kind_of(*file) == kind) worth_trying |= take_file(reloader, targets, *file, kind);
    if (!worth_trying) return &reloader->reloaded;
    rg_problems_forget_script_errors(&reloader->problems);
    RG_EACH (reloaded, reloader->reloaded)
        rg_report(reloader->report, RG_NOTE, (RgWhere){0}, "reloaded %s", reloaded->file);
    for (size_t i = 0; i < RG_COUNT(targets->sims); i++)
        if (targets->sims[i]) resume(reloader, targets->sims[i]);
    return &reloader->reloaded;
}

const RgReloadedFiles *rg_reloader_poll(RgReloader *reloader, const RgReloadTargets *targets) {
    RgTexts files = {0};
    if (reloader->watch) rg_folder_watch_take(reloader->watch, &files);
    rg_reloader_apply(reloader, targets, &files);
    rg_texts_free(&files);
    return &reloader->reloaded;
}

RgReloader *rg_reloader_create(const char *game_folder, bool watch, RgReport *report) {
    RgReloader *reloader = RG_NEW(RgReloader, 1);
    reloader->report = report;
    rg_problems_listen(&reloader->problems, report, game_folder);
    if (watch) reloader->watch = rg_folder_watch_open(game_folder, is_wanted, report);
    return reloader;
}

void rg_reloader_destroy(RgReloader *reloader) {
    if (!reloader) return;
    rg_folder_watch_close(reloader->watch);
    rg_problems_free(&reloader->problems);
    rg_notice_free(&reloader->notice);
    forget_reloaded(reloader);
    free(reloader->reloaded.items);
    free(reloader);
}

const RgTexts *rg_reloader_errors(const RgReloader *reloader) {
    return &reloader->problems.texts;
}

const RgDrawList *rg_reloader_notice(RgReloader *reloader, int width, int height) {
    if (reloader->shown_revision != reloader->problems.revision)
        rg_notice_set(&reloader->notice, &reloader->problems.texts);
    reloader->shown_revision = reloader->problems.revision;
    return rg_notice_draw(&reloader->notice, width, height);
}
