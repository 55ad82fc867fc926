// Takes a region's objects out of the world, but for those that are no longer in it.
#include "world/region/state.h"
#include "world/transform.h"

static bool is_under(const RgWorld *world, RgObjectId id, RgObjectId root) {
    while (id.generation && !rg_object_same(id, root)) id = rg_object_parent(world, id);
    return id.generation;
}

static bool has_wandered(const RgWorld *world, const RgRegion *region, const RgObject *object) {
    if (!object->active || !rg_object_is_actor(object) || object->settings.region.file[0]) return false;
    if (object->instance == region->instance && !object->family) {
        RgPoint authored = rg_object_item(object)->pose.position;
        if (glms_vec3_norm(rg_point_sub(rg_transform_local(world, object->id).position, authored)) < 0.5F) return false;
    }
    RgPoint place = rg_transform_position(world, object->id);
    return rg_region_distance(region, place) > 0 && rg_regions_are_followed_near(world, place, region->distance);
}

static void release_wanderers(RgWorld *world, const RgRegion *region) {
    uint32_t root = region->root.slot;
    for (uint32_t at = rg_slot_next_under(world, root, root, false); at;) {
        const RgObject *object = rg_object_at(world, at);
        bool leaves = has_wandered(world, region, object);
        at = rg_slot_next_under(world, root, at, leaves);
        if (!leaves) continue;
        rg_stray_add(world, region, object, region->distance);
        rg_object_set_parent(world, object->id, (RgObjectId){0}, true, &(RgError){0});
    }
}

void rg_region_depart(RgWorld *world, RgRegion *region, RgObjectIds *doomed) {
    bool rooted = rg_object_exists(world, region->root);
    if (rooted && region->state == RG_REGION_PRESENT) release_wanderers(world, region);
    region->state = RG_REGION_LEAVING;
    RgSceneInstance *instance = region->instance;
    for (RgObjectId *id = instance->objects; id < instance->objects + instance->plan->items.count; id++) {
        if (!rg_object_exists(world, *id) || is_under(world, *id, region->root)) continue;
        if (!rg_stray_of(world, *id)) rg_stray_add(world, region, rg_object_at(world, id->slot), 0);
        rg_object_at(world, id->slot)->instance = NULL;
        *id = (RgObjectId){0};
    }
    for (uint32_t at = rooted ? region->root.slot : 0; at;) {
        bool acts = rg_object_is_actor(rg_object_at(world, at));
        if (acts) RG_PUSH(*doomed, rg_id_of(world, at));
        at = rg_slot_next_under(world, region->root.slot, at, acts);
    }
}

// From the last, so that each comes after all its descendants.
void rg_region_list_remains(const RgWorld *world, const RgRegion *region, uint32_t most, RgObjectIds *doomed) {
    if (!rg_object_exists(world, region->root)) return;
    const RgLink *links = world->links.items;
    bool descends = true;
    for (uint32_t at = region->root.slot; most; most--) {
        while (descends && links[at].last_child) at = links[at].last_child;
        RG_PUSH(*doomed, rg_id_of(world, at));
        if (at == region->root.slot) return;
        descends = links[at].previous;
        at = descends ? links[at].previous : links[at].parent;
    }
}

RgPlan *rg_region_close(RgWorld *world, RgRegion *region) {
    RgSceneInstance *instance = region->instance;
    // What is still there was carried off while the rest was leaving.
    for (RgObjectId *id = instance->objects; id < instance->objects + instance->plan->items.count; id++) {
        if (rg_object_exists(world, *id)) rg_stray_add(world, region, rg_object_at(world, id->slot), 0);
        *id = (RgObjectId){0};
    }
    region->instance = NULL;
    region->root = (RgObjectId){0};
    region->state = RG_REGION_AWAY;
    return rg_instance_withdraw(world, instance);
}

void rg_regions_list_lost(RgWorld *world, RgObjectIds *doomed) {
    if (!world->regions) return;
    rg_strays_prune(world, false);
    RG_EACH (stray, world->regions->strays) {
        if (stray->leash == 0 || rg_object_parent(world, stray->id).generation) continue;
        const RgRegion *home = rg_region_of(world, stray->home);
        bool at_home = home && home->state == RG_REGION_PRESENT;
        if (!at_home &&
            !rg_regions_are_followed_near(world, rg_transform_position(world, stray->id), stray->leash * 1.2F))
            RG_PUSH(*doomed, stray->id);
    }
}
