// What a region must not bring again: objects that scripts destroyed, and those that stayed when it left.
#include <string.h>

#include "base/text.h"
#include "world/region/state.h"

json_t *rg_regions_gone(RgWorld *world) {
    return rg_regions_ensure(world)->gone;
}

void rg_regions_set_level(RgWorld *world, const char *name) {
    world->level_name = name;
}

static const char *level_of(const RgWorld *world) {
    return world->level_name ? world->level_name : "";
}

static bool respawns(const RgWorld *world, const RgRegion *region, const RgObject *object) {
    const RgObject *own = rg_object_get(world, region->id);
    return object->settings.region.respawn || (own && own->settings.region.respawn);
}

void rg_stray_add(RgWorld *world, const RgRegion *region, const RgObject *object, float leash) {
    const char *key = object->instance == region->instance ? rg_object_key(object) : NULL;
    RG_PUSH(world->regions->strays, (RgStray){object->id, region->id, rg_copy_text(region->name),
                                              key ? rg_copy_text(key) : NULL, leash, respawns(world, region, object)});
}

void rg_strays_prune(RgWorld *world, bool all) {
    RgRegions *regions = world->regions;
    uint32_t kept = 0;
    RG_EACH (stray, regions->strays) {
        if (!all && rg_object_exists(world, stray->id)) {
            regions->strays.items[kept++] = *stray;
            continue;
        }
        free(stray->region_name);
        free(stray->key);
    }
    regions->strays.count = kept;
}

const RgStray *rg_stray_of(const RgWorld *world, RgObjectId id) {
    if (!world->regions) return NULL;
    RG_EACH (stray, world->regions->strays)
        if (rg_object_same(stray->id, id)) return stray;
    return NULL;
}

const char *rg_object_lasting_key(const RgWorld *world, const RgObject *object) {
    const RgStray *stray = object->instance ? NULL : rg_stray_of(world, object->id);
    return stray ? stray->key : rg_object_key(object);
}

bool rg_region_omits(const RgWorld *world, const RgRegion *region, const char *key) {
    const json_t *level = json_object_get(world->regions->gone, level_of(world));
    if (json_object_get(json_object_get(level, region->name), key)) return true;
    RG_EACH (stray, world->regions->strays)
        if (stray->key && strcmp(stray->region_name, region->name) == 0 && strcmp(stray->key, key) == 0 &&
            rg_object_exists(world, stray->id))
            return true;
    return false;
}

static json_t *member(json_t *object, const char *name) {
    if (!json_object_get(object, name)) json_object_set_new_nocheck(object, name, json_object());
    return json_object_get(object, name);
}

void rg_regions_set_gone(RgWorld *world, const char *level, const char *region, const char *key, bool gone) {
    json_t *keys = member(member(rg_regions_gone(world), level), region);
    if (gone) json_object_set_new_nocheck(keys, key, json_true());
    else json_object_del(keys, key);
}

void rg_regions_note_destroyed(RgWorld *world, RgObjectId id) {
    if (!world->regions) return;
    const RgObject *object = rg_object_get(world, id);
    const char *key = rg_object_lasting_key(world, object);
    const RgStray *stray = rg_stray_of(world, id);
    const RgRegion *region = object->instance ? object->instance->region : NULL;
    const char *name = stray && !stray->respawns ? stray->region_name : NULL;
    if (region && region->state != RG_REGION_LEAVING && !respawns(world, region, object)) name = region->name;
    if (key && name) rg_regions_set_gone(world, level_of(world), name, key, true);
}
