#include "world/internal.h"

RgWorld *rg_world_create(RgReport *report) {
    RgWorld *world = RG_NEW(RgWorld, 1);
    world->report = report;
    world->text_light_scale = RG_PHYSICAL_LIGHT_SCALE;
    world->animation = rg_animation_create();
    RG_RESIZE(world->links, 1);
    RG_RESIZE(world->affines, 1);
    RG_RESIZE(world->slots, 1);
    rg_schema_reset(&rg_object_schema, &world->default_settings);
    world->no_props = json_object();
    world->environment_props = json_object();
    world->environment_overrides = json_object();
    rg_environment_load(world, NULL);
    return world;
}

void rg_world_destroy(RgWorld *world) {
    if (!world) return;
    rg_world_empty(world);
    rg_regions_free(world);
    for (int watcher = 0; watcher < RG_WATCHER_COUNT; watcher++) free(world->changed[watcher].items);
    free(world->links.items);
    free(world->affines.items);
    free(world->slots.items);
    free(world->free_slots.items);
    free(world->scenes.items);
    free(world->instances.items);
    rg_map_free(&world->scene_by_model);
    free(world->materials.items);
    free(world->free_materials.items);
    rg_water_free(world->water);
    rg_animation_destroy(world->animation);
    free(world->cameras.items);
    free(world->terrains.list.items);
    free(world->debug_lines.items);
    rg_emitters_clear(world);
    rg_world_light_clear(world);
    rg_map_free(&world->first_named);
    json_decref(world->no_props);
    json_decref(world->environment_props);
    json_decref(world->environment_overrides);
    free(world);
}

RgReport *rg_world_report(const RgWorld *world) {
    return world->report;
}

void rg_world_set_game_folder(RgWorld *world, const char *folder) {
    world->game_folder = folder;
}

const char *rg_world_game_folder(const RgWorld *world) {
    return world->game_folder ? world->game_folder : ".";
}

uint32_t rg_world_slot_count(const RgWorld *world) {
    return world->links.count;
}

const RgObject *rg_world_slot(const RgWorld *world, uint32_t slot) {
    return slot < world->links.count && world->links.items[slot].generation % 2 ? rg_object_at(world, slot) : NULL;
}

void rg_world_watch(RgWorld *world, RgWatcher watcher, unsigned mask) {
    rg_world_clear_changes(world, watcher);
    world->watched[watcher] = (uint8_t)mask;
    for (uint32_t slot = 1; mask && slot < world->links.count; slot++) {
        if (!rg_world_slot(world, slot)) continue;
        world->links.items[slot].changes[watcher] = (uint8_t)mask;
        RG_PUSH(world->changed[watcher], slot);
    }
}

bool rg_world_is_watched(const RgWorld *world, RgWatcher watcher) {
    return world->watched[watcher];
}

const RgIndices *rg_world_changed_slots(const RgWorld *world, RgWatcher watcher) {
    return &world->changed[watcher];
}

unsigned rg_world_changes(const RgWorld *world, RgWatcher watcher, uint32_t slot) {
    return world->links.items[slot].changes[watcher];
}

void rg_world_clear_changes(RgWorld *world, RgWatcher watcher) {
    RG_EACH (slot, world->changed[watcher]) world->links.items[*slot].changes[watcher] = 0;
    world->changed[watcher].count = 0;
}
