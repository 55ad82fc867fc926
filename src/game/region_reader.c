#include "game/region_reader.h"

#include <string.h>

#include "asset/game_file.h"
#include "base/text.h"
#include "base/thread.h"
#include "game/baking.h"
#include "world/object.h"
#include "world/transform.h"

struct RgRegionReader {
    const char *game_folder;
    RgThread *thread; // If the system gave none, whoever asks does the work.
    RgMonitor *monitor;
    RG_ARRAY(RgRegionRead *) reads, discarded; // Only the asking thread changes the first.
    bool busy, stopping;
};

char *rg_region_find_file(const char *game_folder, const char *name, RgWhere where, RgError *err) {
    static const char *const endings[] = {".glb", ".gltf", ".json", NULL};
    if (strncmp(name, "//", 2) == 0) name += 2; // Blender's mark of a relative path.
    char *path = rg_game_file_find(game_folder, "regions", name, endings, where, err);
    if (!path || rg_plan_is_scene_file(path)) return path;
    rg_fail(err, where, "its region %s is not a scene; name a .glb, .gltf or .json file", path);
    free(path);
    return NULL;
}

bool rg_region_is_sound(const RgWorld *world, const RgRegion *region, RgError *err) {
    const RgObject *object = rg_object_get(world, region->id);
    for (RgObjectId at = rg_object_parent(world, region->id); at.generation; at = rg_object_parent(world, at))
        if (strcmp(rg_object_get(world, at)->settings.region.file, object->settings.region.file) == 0)
            return rg_fail(err, rg_object_where(object), "the region \"%s\" holds itself; name another file",
                           object->settings.region.file);
    return true;
}

static void keep_message(void *read, RgSeverity severity, const char *text) {
    RG_PUSH(((RgRegionRead *)read)->messages, (RgKeptMessage){severity, rg_copy_text(text)});
}

static void ignore_message(void *user, RgSeverity severity, const char *text) {
    (void)user;
    (void)severity;
    (void)text;
}

// Placing the region in a world of its own does the slow work by the very code that will place it in the game's.
// What is wrong with it is reported then.
static void rehearse(const char *game_folder, RgRegionRead *read, RgReport *report) {
    RgReport unheard = {.sink = ignore_message};
    RgWorld *world = rg_world_create(&unheard);
    rg_world_set_game_folder(world, game_folder);
    RgError err;
    RgObjectId root = rg_object_create(world, "", (RgObjectId){0}, &err);
    rg_transform_set_local(world, root, &read->pose);
    RgSceneInstance *instance = rg_instance_place(world, read->plan, RG_INSTANCE_PART, root, &err);
    read->plan = NULL;
    if (instance) {
        read->shapes = rg_shapes_ahead_make(world);
        read->light = rg_scene_light_read(instance->plan->path, report);
        if (read->card) rg_card_ahead_prepare(read->card, world);
        read->terrains = rg_terrain_preload(world);
        read->plan = rg_instance_withdraw(world, instance);
    } else {
        rg_report_error(report, RG_PROBLEM, &err);
    }
    rg_world_destroy(world);
    rg_report_free(&unheard);
}

static void release_models(RgModels *models) {
    RG_EACH (model, *models) rg_model_release(*model);
    free(models->items);
    *models = (RgModels){0};
}

static void perform(const char *game_folder, RgRegionRead *read) {
    RgReport report = {.sink = keep_message, .user = read};
    RgError err;
    char *path = rg_region_find_file(game_folder, read->file, (RgWhere){read->level_file, read->object_name}, &err);
    RgPlanSource source = {.game = game_folder, .path = path, .known = &read->known};
    read->plan = path ? rg_plan_load(&source, &report, &err) : NULL;
    if (read->plan) rehearse(game_folder, read, &report);
    else rg_report_error(&report, RG_PROBLEM, &err);
    release_models(&read->known);
    rg_report_free(&report);
    free(path);
}

static void free_read(RgRegionRead *read) {
    rg_plan_free(read->plan);
    rg_terrain_preload_free(read->terrains);
    rg_shapes_ahead_free(read->shapes);
    rg_baked_light_free(read->light);
    RG_EACH (message, read->messages) free(message->text);
    free(read->messages.items);
    free(read->file);
    free(read->level_file);
    free(read->object_name);
    free(read);
}

// Each read knows the models of all that were not yet taken when it was asked for, whichever of the two came first.
static void share_models(const RgRegionRead *from, RgRegionRead *to) {
    if (!from->plan) return;
    RG_EACH (model, from->plan->models) RG_PUSH(to->known, rg_model_retain(*model));
}

// With the mutex held, which it lets go of meanwhile. False if there was nothing to do.
static bool work(RgRegionReader *reader) {
    RgRegionRead *read = NULL;
    for (uint32_t i = reader->reads.count; i-- && !reader->reads.items[i]->done;) read = reader->reads.items[i];
    RgRegionRead *garbage = reader->discarded.count ? reader->discarded.items[--reader->discarded.count] : NULL;
    if (!read && !garbage) return false;
    reader->busy = true;
    rg_monitor_unlock(reader->monitor);
    if (garbage) free_read(garbage);
    else perform(reader->game_folder, read);
    rg_monitor_lock(reader->monitor);
    reader->busy = false;
    if (!garbage) {
        read->done = true;
        RG_EACH (later, reader->reads)
            if (!(*later)->done) share_models(read, *later);
    }
    rg_monitor_wake_all(reader->monitor);
    return true;
}

static void serve(void *user) {
    RgRegionReader *reader = user;
    rg_monitor_lock(reader->monitor);
    for (;;) {
        if (work(reader)) continue;
        if (reader->stopping) break;
        rg_monitor_wait(reader->monitor);
    }
    rg_monitor_unlock(reader->monitor);
}

static void wake_and_unlock(RgRegionReader *reader) {
    while (!reader->thread && work(reader)) continue;
    rg_monitor_unlock(reader->monitor);
    rg_monitor_wake_all(reader->monitor);
}

RgRegionReader *rg_region_reader_create(const char *game_folder) {
    RgRegionReader *reader = RG_NEW(RgRegionReader, 1);
    reader->game_folder = game_folder;
    reader->monitor = rg_monitor_create();
    reader->thread = rg_thread_start(serve, reader, "reads regions", &(RgError){0});
    if (reader->thread) rg_thread_put_in_background(reader->thread);
    return reader;
}

void rg_region_reader_destroy(RgRegionReader *reader) {
    if (!reader) return;
    rg_monitor_lock(reader->monitor);
    reader->stopping = true;
    wake_and_unlock(reader);
    rg_thread_join(reader->thread);
    rg_monitor_destroy(reader->monitor);
    free(reader->reads.items);
    free(reader->discarded.items);
    free(reader);
}

RgRegionRead *rg_region_reader_ask(RgRegionReader *reader, const RgWorld *world, RgRegion *region, RgCardAhead *card) {
    const RgObject *object = rg_object_get(world, region->id);
    const char *level_file = rg_object_where(object).file;
    RgRegionRead *read = RG_NEW(RgRegionRead, 1);
    *read = (RgRegionRead){.region = region,
                           .file = rg_copy_text(object->settings.region.file),
                           .level_file = level_file ? rg_copy_text(level_file) : NULL,
                           .object_name = rg_copy_text(object->name),
                           .pose = rg_transform_pose(world, region->id),
                           .card = card};
    rg_world_models(world, &read->known);
    RG_EACH (model, read->known) rg_model_retain(*model);
    rg_monitor_lock(reader->monitor);
    RG_EACH (earlier, reader->reads)
        if ((*earlier)->done) share_models(*earlier, read);
    RG_PUSH(reader->reads, read);
    wake_and_unlock(reader);
    return read;
}

RgRegionRead *rg_region_reader_peek(const RgRegionReader *reader, uint32_t place) {
    return reader && place < reader->reads.count ? reader->reads.items[place] : NULL;
}

bool rg_region_reader_is_done(RgRegionReader *reader, const RgRegionRead *read) {
    rg_monitor_lock(reader->monitor);
    bool done = read->done;
    rg_monitor_unlock(reader->monitor);
    return done;
}

void rg_region_reader_wait(RgRegionReader *reader) {
    rg_monitor_lock(reader->monitor);
    while (reader->busy || reader->discarded.count ||
           (reader->reads.count && !reader->reads.items[reader->reads.count - 1]->done))
        rg_monitor_wait(reader->monitor);
    rg_monitor_unlock(reader->monitor);
}

RgRegionRead *rg_region_reader_take(RgRegionReader *reader) {
    rg_monitor_lock(reader->monitor);
    RgRegionRead *read = reader->reads.items[0];
    while (!read->done) rg_monitor_wait(reader->monitor);
    reader->reads.count--;
    for (uint32_t i = 0; i < reader->reads.count; i++) reader->reads.items[i] = reader->reads.items[i + 1];
    rg_monitor_unlock(reader->monitor);
    return read;
}

void rg_region_reader_discard(RgRegionReader *reader, RgRegionRead *read) {
    rg_monitor_lock(reader->monitor);
    RG_PUSH(reader->discarded, read);
    wake_and_unlock(reader);
}

void rg_region_reader_discard_plan(RgRegionReader *reader, RgPlan *plan) {
    RgRegionRead *read = RG_NEW(RgRegionRead, 1);
    read->plan = plan;
    rg_region_reader_discard(reader, read);
}
